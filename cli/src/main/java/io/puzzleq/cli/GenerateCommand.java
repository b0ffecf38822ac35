package io.puzzleq.cli;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.JobGenerator;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.merge.Splitting;
import io.puzzleq.jobs.options.Parameter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Print random jobs of a --kind and a --size. A seed gives the same jobs in every release.",
        footer = "  puzzleq generate --kind lights-out --size 10x10 --count 1000 | puzzleq solve")
final class GenerateCommand extends BaseCommand {

    @Option(names = "--size", paramLabel = "RxC", required = true, description = "Rows and columns, as in 10x10.")
    private String size = "";

    @Option(names = "--count", paramLabel = "N", description = "How many jobs. Default: 1.")
    private long count = 1;

    @Option(names = "--first", paramLabel = "K", description = "Start at this board, at once. Default: 0.")
    private long first;

    @Option(names = "--seed", paramLabel = "S", description = "Default: 0.")
    private long seed;

    @Option(names = "--density", paramLabel = "D", description = "The chance of a 1. Default: 0.5.")
    private double density = 0.5;

    GenerateCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    List<Parameter> parameters() {
        return RandomFlags.PARAMETERS;
    }

    @Override
    int run() throws IOException {
        RandomFlags flags = RandomFlags.of(this);
        Size sides = Size.parse(size);
        require(sides != null, "--size is rows and columns, as in 10x10");
        require(count >= 0 && first >= 0, "--count and --first can't be negative");
        require(density >= 0 && density <= 1, "--density is 0 to 1");
        JobGenerator jobs = new JobGenerator(
                        flags.kind(), requireNonNull(sides).rows(), sides.cols(), seed, density, flags.values())
                .from(first);
        OutputStream out = new BufferedOutputStream(terminal.out(), 1 << 16);
        Splitting printer = new Splitting(out);
        for (long i = 0; i < count; i++) {
            printer.printWhole(jobs.next());
        }
        out.flush();
        return Exit.OK;
    }
}
