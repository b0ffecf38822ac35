package io.puzzleq.cli;

import io.puzzleq.jobs.Given;
import io.puzzleq.jobs.Status;
import io.puzzleq.jobs.print.Columns;
import io.puzzleq.jobs.print.OutputFormat;
import io.puzzleq.jobs.print.ResultPrinter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to print results. */
final class ResultFlags extends OutputFlag {
    @Option(
            names = "--columns",
            paramLabel = "NAME,...",
            description = "The result fields to print, such as id,answer,presses. In a pipe it means csv.")
    private @Nullable String columns;

    /** Bare answers have no room for a message, so it goes to stderr. */
    ResultPrinter printer(Terminal terminal) {
        Columns chosen = columns == null ? null : Columns.FIELD.parse(Given.typed(columns));
        OutputFormat form = Columns.format(chosen, format, format(terminal));
        ProblemLog problems = new ProblemLog(terminal);
        return new ResultPrinter(
                        form,
                        terminal.out(),
                        terminal.outIsScreen(),
                        form == OutputFormat.ANSWERS ? problems::add : problem -> {})
                .withColumns(chosen);
    }

    static int exitStatus(ResultPrinter printer) {
        return printer.count(Status.OK) == printer.total() ? Exit.OK : Exit.SOME_JOB_NOT_OK;
    }
}
