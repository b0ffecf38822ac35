package io.puzzleq.cli.command.local;

import io.puzzleq.cli.command.JobInputCommand;
import io.puzzleq.cli.output.JobErrorPrinter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.merge.JobPrinter;
import io.puzzleq.files.resubmit.DeadLetterFormatter;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Print each sample and each search as parts, for many workers to solve and merge to put together. Other jobs pass through.",
        footer = "  puzzleq split --parts 4 examples/jobs.jsonl | puzzleq solve | puzzleq merge")
public final class SplitCommand extends JobInputCommand {
    @Option(
            names = "--parts",
            paramLabel = "N",
            required = true,
            description =
                    "A job with fewer boards or solutions stays whole. For a search, a power of two gives equal parts.")
    private int parts;

    public SplitCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run() throws IOException {
        require(parts >= 1 && parts <= Part.MAX_PARTS, "--parts is 1 to 1,000,000,000");
        ReadOptions options = readOptions(terminal);
        OutputStream out = new BufferedOutputStream(terminal.out(), 1 << 16);
        JobPrinter printer = new JobPrinter(out);
        JobErrorPrinter errors = new JobErrorPrinter(terminal);
        try {
            return forEachJob(
                    options,
                    (job, index) -> {
                        if (job.identity().part() == null && job.puzzle().hasParts(parts)) {
                            printer.printParts(job, index, parts);
                        } else {
                            printer.printJob(job);
                        }
                    },
                    (invalid, index) -> {
                        errors.add(invalid.error());
                        printer.printLine(DeadLetterFormatter.format(invalid, options));
                    });
        } finally {
            out.flush();
        }
    }
}
