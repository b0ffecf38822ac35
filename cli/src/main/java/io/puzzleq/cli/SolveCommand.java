package io.puzzleq.cli;

import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.print.ResultPrinter;
import io.puzzleq.jobs.read.InputFiles;
import io.puzzleq.jobs.solve.LocalSolver;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Solve jobs in this process, with no Kafka.",
        footer = "  puzzleq solve --output answers examples/donut.txt")
final class SolveCommand extends BaseCommand {
    @Mixin
    private InputFlags input = new InputFlags();

    @Mixin
    private ResultFlags output = new ResultFlags();

    @Mixin
    private ThreadsFlag threads = new ThreadsFlag();

    SolveCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    List<Parameter> parameters() {
        return ReadOptions.PARAMETERS;
    }

    @Override
    int run() throws IOException, InterruptedException {
        ResultPrinter printer = output.printer(terminal);
        try (InputFiles jobs = input.open(terminal, readOptions(terminal))) {
            new LocalSolver(threads.count(this)).solve(jobs, printer);
        } finally {
            printer.flush();
        }
        printer.finish();
        if (printer.total() == 0) {
            terminal.say("the input has no jobs");
        }
        return ResultFlags.exitStatus(printer);
    }
}
