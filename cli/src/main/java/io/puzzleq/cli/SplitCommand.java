package io.puzzleq.cli;

import io.puzzleq.jobs.Entry;
import io.puzzleq.jobs.Job;
import io.puzzleq.jobs.Part;
import io.puzzleq.jobs.Rejected;
import io.puzzleq.jobs.mend.Mendable;
import io.puzzleq.jobs.merge.Splitting;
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
        require(parts >= 1 && parts <= Part.MOST, "--parts is 1 to 1,000,000,000");
        ReadOptions options = readOptions(terminal);
        OutputStream out = new BufferedOutputStream(terminal.out(), 1 << 16);
        Splitting splitting = new Splitting(out);
        ProblemLog problems = new ProblemLog(terminal);
        int status = Exit.OK;
        try (InputFiles jobs = input.open(terminal, options)) {
            long place = 0;
            for (PendingJob pending = jobs.next(); pending != null; pending = jobs.next(), place++) {
                Entry entry = pending.parse();
                if (entry instanceof Rejected broken) {
                    problems.add(broken.problem());
                    splitting.printLine(Mendable.job(broken, options));
                    status = Exit.SOME_JOB_NOT_OK;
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
        options.noteIdleParameters();
        return status;
    }
}
