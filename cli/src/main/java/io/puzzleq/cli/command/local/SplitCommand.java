package io.puzzleq.cli.command.local;

import io.puzzleq.cli.command.BaseCommand;
import io.puzzleq.cli.flags.InputFlags;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.JobErrorPrinter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.merge.JobPrinter;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.files.resubmit.DeadLetterFormatter;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Print each sample and each search as parts, for many workers to solve and merge to put together. Other jobs pass through.",
        footer = "  puzzleq split --parts 4 examples/jobs.jsonl | puzzleq solve | puzzleq merge")
public final class SplitCommand extends BaseCommand {
    @Option(
            names = "--parts",
            paramLabel = "N",
            required = true,
            description =
                    "A job with fewer boards or solutions stays whole. For a search, a power of two gives equal parts.")
    private int parts;

    @Mixin
    private InputFlags input = new InputFlags();

    public SplitCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public List<Parameter> parameters() {
        return ReadOptions.PARAMETERS;
    }

    @Override
    public int run() throws IOException {
        require(parts >= 1 && parts <= Part.MAX_PARTS, "--parts is 1 to 1,000,000,000");
        ReadOptions options = readOptions(terminal);
        OutputStream out = new BufferedOutputStream(terminal.out(), 1 << 16);
        JobPrinter splitting = new JobPrinter(out);
        JobErrorPrinter problems = new JobErrorPrinter(terminal);
        int status = ExitStatus.OK;
        try (InputFiles jobs = input.open(terminal, options)) {
            long place = 0;
            for (PendingJob pending = jobs.next(); pending != null; pending = jobs.next(), place++) {
                ParsedJob entry = pending.parse();
                if (entry instanceof RejectedJob broken) {
                    problems.add(broken.error());
                    splitting.printLine(DeadLetterFormatter.job(broken, options));
                    status = ExitStatus.SOME_JOB_NOT_OK;
                } else if (entry.identity().part() == null
                        && ((Job) entry).puzzle().hasParts(parts)) {
                    splitting.printParts((Job) entry, place, parts);
                } else {
                    splitting.printWhole((Job) entry);
                }
            }
        } finally {
            out.flush();
        }
        options.noteIgnoredParameters();
        return status;
    }
}
