package io.puzzleq.cli;

import io.puzzleq.jobs.Job;
import io.puzzleq.jobs.ParsedJob;
import io.puzzleq.jobs.Part;
import io.puzzleq.jobs.RejectedJob;
import io.puzzleq.jobs.mend.DeadLetterFormatter;
import io.puzzleq.jobs.merge.JobPrinter;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.read.InputFiles;
import io.puzzleq.jobs.read.PendingJob;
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
final class SplitCommand extends BaseCommand {
    @Option(
            names = "--parts",
            paramLabel = "N",
            required = true,
            description =
                    "A job with fewer boards or solutions stays whole. For a search, a power of two gives equal parts.")
    private int parts;

    @Mixin
    private InputFlags input = new InputFlags();

    SplitCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    List<Parameter> parameters() {
        return ReadOptions.PARAMETERS;
    }

    @Override
    int run() throws IOException {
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
