package io.puzzleq.cli;

import io.puzzleq.cli.flags.FlagSyntax;
import io.puzzleq.cli.flags.HttpFlags;
import io.puzzleq.cli.flags.KafkaFlags;
import io.puzzleq.cli.flags.OutputFlag;
import io.puzzleq.cli.flags.ResultFlags;
import io.puzzleq.ingest.results.ResultFilter;
import io.puzzleq.ingest.status.BatchListQuery;
import io.puzzleq.jobs.options.JobDefaults;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Groups the commands, and the flags of each command, under headings in the help. */
final class HelpLayout {
    private static final String OWN_FLAGS = "Options";
    private static final String INPUT = "Reading input";
    private static final String JOB_FIELDS = "Job fields";
    private static final String SELECTION = "Selecting";
    private static final String OUTPUT = "Output";
    private static final String HTTP = "HTTP service";
    private static final String KAFKA = "Kafka";
    private static final List<String> FLAG_HEADINGS =
            List.of(OWN_FLAGS, SELECTION, OUTPUT, INPUT, JOB_FIELDS, HTTP, KAFKA);

    /** Some commands that are listed under one heading. */
    record CommandGroup(String heading, List<String> commands) {}

    private HelpLayout() {}

    static void apply(CommandLine root, List<CommandGroup> groups) {
        Map<String, IHelpSectionRenderer> sections = new HashMap<>(root.getHelpSectionMap());
        sections.put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, HelpLayout::flags);
        sections.put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING, help -> "");
        sections.put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, help -> commands(help, groups));
        root.setHelpSectionMap(sections);
    }

    private static String commands(Help help, List<CommandGroup> groups) {
        StringBuilder text = new StringBuilder();
        Map<String, Help> all = help.subcommands();
        for (CommandGroup group : groups) {
            Map<String, Help> commands = new LinkedHashMap<>(all);
            commands.keySet().retainAll(group.commands);
            if (!commands.isEmpty()) {
                text.append(help.createHeading("%n%s:%n", group.heading)).append(help.commandList(commands));
            }
        }
        return text.toString();
    }

    private static String flags(Help help) {
        Map<String, List<OptionSpec>> byHeading =
                help.commandSpec().options().stream().collect(Collectors.groupingBy(HelpLayout::heading));
        return FLAG_HEADINGS.stream()
                .filter(byHeading::containsKey)
                .map(heading ->
                        help.createHeading("%n%s:%n", heading) + help.optionListExcludingGroups(byHeading.get(heading)))
                .collect(Collectors.joining());
    }

    /** A flag's heading follows from the mixin that declares it, or from the list of parameters that it comes from. */
    private static String heading(OptionSpec option) {
        if (option.userObject() instanceof Field field) {
            return Map.<Class<?>, String>of(
                            ResultFlags.class,
                            OUTPUT,
                            OutputFlag.class,
                            OUTPUT,
                            HttpFlags.class,
                            HTTP,
                            KafkaFlags.class,
                            KAFKA)
                    .getOrDefault(field.getDeclaringClass(), OWN_FLAGS);
        }
        if (isAmong(option, JobDefaults.PARAMETERS)) {
            return JOB_FIELDS;
        } else if (isAmong(option, ReadOptions.PARAMETERS)) {
            return INPUT;
        }
        return isAmong(option, ResultFilter.PARAMETERS) || isAmong(option, BatchListQuery.PARAMETERS)
                ? SELECTION
                : OWN_FLAGS;
    }

    private static boolean isAmong(OptionSpec option, List<Parameter> parameters) {
        return parameters.stream()
                .anyMatch(parameter -> FlagSyntax.name(parameter.name()).equals(option.longestName()));
    }
}
