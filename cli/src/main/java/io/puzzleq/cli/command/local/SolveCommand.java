package io.puzzleq.cli.command.local;

import io.puzzleq.cli.command.SolvingCommand;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.SearchProgressLine;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.local.LocalSolver;
import io.puzzleq.files.print.LabelFiles;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        description = "Solve jobs in this process, with no Kafka.",
        footer = "  puzzleq solve --output answers examples/donut.txt")
public final class SolveCommand extends SolvingCommand {

    public SolveCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    protected int solve() throws IOException, InterruptedException {
        try (SearchProgressLine progress = new SearchProgressLine(terminal)) {
            return solve(progress.terminal(), progress);
        }
    }

    private int solve(Terminal screen, SearchProgressLine progress) throws IOException, InterruptedException {
        ResultPrinter printer = output.printerWithoutLabelFiles(screen);
        ReadOptions options = readOptions(screen);
        LabelFiles labels = output.labelFiles();
        try (InputFiles jobs = input.open(screen, labels == null ? options : options.forLabelFiles())) {
            new LocalSolver(threads.count(), labels, progress::monitorOf).solve(jobs, printer);
        } finally {
            printer.flush();
        }
        printer.finish();
        if (printer.total() == 0) {
            screen.report("the input has no jobs");
        } else if (labels != null && labels.isEmpty() && printer.count(ResultStatus.OK) > 0) {
            screen.report("no job has regions to label, so no .npy file was written");
        }
        return ExitStatus.of(printer);
    }
}
