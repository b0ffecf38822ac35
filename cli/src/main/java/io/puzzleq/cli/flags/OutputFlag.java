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

/** How to print what is not results. */
public final class OutputFlag {
    @Option(
            names = "--output",
            paramLabel = "FORM",
            converter = Forms.class,
            description = "jsonl, answers, csv or table. Default: table on a terminal, else jsonl.")
    private @Nullable OutputFormat format;

    static final class Forms implements CommandLine.ITypeConverter<OutputFormat> {
        private static final FieldType<OutputFormat> TYPE =
                FieldType.choice("FORM", List.copyOf(EnumSet.complementOf(EnumSet.of(OutputFormat.REGIONS))));

        @Override
        public OutputFormat convert(String text) {
            OutputFormat form = TYPE.parser().parse(RawFieldValue.typed(text));
            if (form == null) {
                throw new CommandLine.TypeConversionException(
                        "expected " + TYPE.expected() + ", not " + UserText.quote(text));
            }
            return form;
        }
    }

    public OutputFormat format(Terminal terminal) {
        return format != null ? format : usual(terminal);
    }

    static OutputFormat usual(Terminal terminal) {
        return terminal.outIsTerminal() ? OutputFormat.TABLE : OutputFormat.JSONL;
    }
}
