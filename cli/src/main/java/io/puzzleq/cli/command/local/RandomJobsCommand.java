package io.puzzleq.cli.command.local;

import static java.util.Objects.requireNonNull;

import io.puzzleq.cli.command.BaseCommand;
import io.puzzleq.cli.flags.FlagSyntax;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.merge.JobPrinter;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.field.RawFieldValue;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.options.JobDefaults;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** A command that prints random jobs of one kind. */
abstract class RandomJobsCommand extends BaseCommand {
    private static final List<Parameter> PARAMETERS =
            Parameter.join(JobDefaults.PARAMETERS, Parameter.ofKinds(Kind::generatorFields));

    @Option(
            names = "--seed",
            paramLabel = "S",
            order = 5,
            description = "The same seed gives the same boards. Default: 0.")
    long seed;

    RandomJobsCommand(Terminal terminal) {
        super(terminal);
    }

    /**
     * Prints the jobs, and returns the exit status.
     *
     * @param values those of the kind's job fields and of its generator's fields
     */
    abstract int print(Kind kind, FieldValues values, JobPrinter printer) throws IOException;

    @Override
    public final List<Parameter> parameters() {
        return PARAMETERS;
    }

    @Override
    public final int run() throws IOException {
        ReadOptions options = readOptions(terminal);
        Kind kind = options.defaults().kind();
        require(kind != null, "--kind is needed: " + Kinds.FIELD.type().expected());
        FieldValues values = fieldValues(requireNonNull(kind), options);
        OutputStream out = new BufferedOutputStream(terminal.out(), 1 << 16);
        int status = print(kind, values, new JobPrinter(out));
        out.flush();
        return status;
    }

    /** Also reports each flag that doesn't apply to the kind. */
    private FieldValues fieldValues(Kind kind, ReadOptions options) {
        FieldValues values = options.defaults().valuesFor(kind);
        Map<String, String> given = given();
        for (Field<?> field : kind.generatorFields()) {
            String text = given.remove(field.name());
            values = text == null ? values : values.parse(field, RawFieldValue.untyped(text));
        }
        given.keySet().removeAll(options.given().keySet());
        given.keySet().forEach(name -> options.notes().ignored(FlagSyntax.name(name)));
        options.notes().recordKind(kind);
        options.noteIgnoredParameters();
        return values;
    }

    /** @param hint is added to the message for a malformed size */
    final Size parseSize(Kind kind, String text, String hint) {
        Size size = kind.parseSize(text);
        require(size != null, "--size is " + kind.sizeFormat() + hint);
        return requireNonNull(size);
    }
}
