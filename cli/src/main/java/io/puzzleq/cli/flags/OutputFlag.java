package io.puzzleq.cli.flags;

import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.RawFieldValue;
import io.puzzleq.jobs.text.UserText;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The output format of the commands that print a status and not results. */
public final class OutputFlag {
    @Option(
            names = "--output",
            paramLabel = "FORM",
            converter = FormatConverter.class,
            description = "jsonl, csv or table. Default: table on a terminal, else jsonl.")
    private @Nullable OutputFormat format;

    static final class FormatConverter implements CommandLine.ITypeConverter<OutputFormat> {
        private static final FieldType<OutputFormat> TYPE =
                FieldType.choice("FORM", List.copyOf(EnumSet.complementOf(EnumSet.of(OutputFormat.REGIONS))));

        @Override
        public OutputFormat convert(String text) {
            OutputFormat parsed = TYPE.parser().parse(RawFieldValue.untyped(text));
            if (parsed == null) {
                throw new CommandLine.TypeConversionException(
                        "expected " + TYPE.expected() + ", not " + UserText.quote(text));
            }
            return parsed;
        }
    }

    /** @param inPlaceOfAnswers what the command prints for --output answers, since it has none */
    public OutputFormat format(Terminal terminal, String inPlaceOfAnswers) {
        if (format == OutputFormat.ANSWERS) {
            terminal.report("this command has no answers, so --output answers prints only " + inPlaceOfAnswers
                    + "; for the answers, run: puzzleq results BATCH --output answers");
        }
        return format != null ? format : usual(terminal);
    }

    static OutputFormat usual(Terminal terminal) {
        return terminal.outIsTerminal() ? OutputFormat.TABLE : OutputFormat.JSONL;
    }
}
