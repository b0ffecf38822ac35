package io.puzzleq.cli.flags;

import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.options.Parameter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** Spells a {@link Parameter} as a command-line flag. */
public enum FlagSyntax implements ParameterSyntax {
    INSTANCE;

    private static final int ORDER_IN_HELP = 10;

    @Override
    public String format(String parameter, @Nullable String value) {
        return name(parameter) + (value == null ? "" : " " + value);
    }

    public static String name(String parameter) {
        return "--" + Parameter.dashed(parameter);
    }

    public static OptionSpec option(Parameter parameter) {
        OptionSpec.Builder option = OptionSpec.builder(name(parameter.name()))
                .description(parameter.help().replace("%", "%%"))
                .order(ORDER_IN_HELP);
        return parameter.label().isEmpty()
                ? option.type(Boolean.class).build()
                : option.type(String.class)
                        .paramLabel(parameter.label())
                        .completionCandidates(parameter.choices())
                        .build();
    }
}
