package io.puzzleq.cli;

import io.puzzleq.jobs.print.OutputFormat;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to print. */
class OutputFlag {
    @Option(
            names = "--output",
            paramLabel = "FORM",
            description = "jsonl, answers, csv or table. Default: table on a terminal, else jsonl.")
    @Nullable
    OutputFormat format;

    OutputFormat format(Terminal terminal) {
        return format != null ? format : terminal.outIsScreen() ? OutputFormat.TABLE : OutputFormat.JSONL;
    }
}
