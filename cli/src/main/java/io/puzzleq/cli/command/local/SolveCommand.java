package io.puzzleq.cli.command.local;

import io.puzzleq.cli.command.BaseCommand;
import io.puzzleq.cli.flags.InputFlags;
import io.puzzleq.cli.flags.ResultFlags;
import io.puzzleq.cli.flags.ThreadsFlag;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.local.LocalSolver;
import io.puzzleq.files.print.LabelFiles;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Solve jobs in this process, with no Kafka.",
        footer = "  puzzleq solve --output answers examples/donut.txt")
public final class SolveCommand extends BaseCommand {
    @Mixin
    private InputFlags input = new InputFlags();

    @Mixin
    private ResultFlags output = new ResultFlags();

    @Mixin
    private ThreadsFlag threads = new ThreadsFlag();

    public SolveCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public List<Parameter> parameters() {
        return ReadOptions.PARAMETERS;
    }

    @Override
    public int run() throws IOException, InterruptedException {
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
