package io.puzzleq.cli;

import io.puzzleq.jobs.ResultStatus;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.print.LabelFiles;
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
        ResultPrinter printer = output.printerAlone(terminal);
        ReadOptions options = readOptions(terminal);
        LabelFiles labels = output.labelFiles();
        try (InputFiles jobs = input.open(terminal, labels == null ? options : options.forLabelFiles())) {
            new LocalSolver(threads.count(), labels).solve(jobs, printer);
        } finally {
            printer.flush();
        }
        printer.finish();
        if (printer.total() == 0) {
            terminal.report("the input has no jobs");
        } else if (labels != null && labels.isEmpty() && printer.count(ResultStatus.OK) > 0) {
            terminal.report("no job has regions to label, so no .npy file was written");
        }
        return ExitStatus.of(printer);
    }
}
