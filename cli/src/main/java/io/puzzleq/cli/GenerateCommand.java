package io.puzzleq.cli;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.Given;
import io.puzzleq.jobs.JobGenerator;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Kinds;
import io.puzzleq.jobs.Values;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.options.JobDefaults;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Print random jobs of a --kind and a --size. A seed gives the same jobs in every release.",
        footer = "  puzzleq generate --kind lights-out --size 10x10 --count 1000 | puzzleq solve")
final class GenerateCommand extends BaseCommand {
    private static final int PACKED_ABOVE_CELLS = 4096;

    @Option(names = "--size", paramLabel = "RxC", required = true, description = "Rows and columns, as in 10x10.")
    private String size = "";

    @Option(names = "--count", paramLabel = "N", description = "How many jobs. Default: 1.")
    private long count = 1;

    @Option(names = "--seed", paramLabel = "S", description = "Default: 0.")
    private long seed;

    @Option(names = "--density", paramLabel = "D", description = "The chance of a 1. Default: 0.5.")
    private double density = 0.5;

    GenerateCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    List<Parameter> parameters() {
        return Stream.concat(JobDefaults.PARAMETERS.stream(), Parameter.ofKinds(Kind::generatorFields).stream())
                .toList();
    }

    @Override
    int run() throws IOException {
        ReadOptions options = readOptions(terminal);
        Kind kind = options.defaults().kind();
        Size sides = Size.parse(size);
        require(kind != null, "--kind is needed: " + Kinds.FIELD.type().expected());
        require(sides != null, "--size is rows and columns, as in 10x10");
        require(count >= 0, "--count can't be negative");
        require(density >= 0 && density <= 1, "--density is 0 to 1");
        Values values = values(requireNonNull(kind), options);
        JobGenerator jobs = new JobGenerator(kind, requireNonNull(sides).rows(), sides.cols(), seed, density, values);
        JobEncoder encoder = new JobEncoder();
        OutputStream out = new BufferedOutputStream(terminal.out(), 1 << 16);
        for (long i = 0; i < count; i++) {
            out.write(encoder.encode(jobs.next(), sides.cells() > PACKED_ABOVE_CELLS));
            out.write('\n');
        }
        out.flush();
        return Exit.OK;
    }

    private Values values(Kind kind, ReadOptions options) {
        Values values = options.defaults().valuesFor(kind);
        Map<String, String> given = given();
        for (Field<?> field : kind.generatorFields()) {
            String text = given.remove(field.name());
            values = text == null ? values : values.parse(field, Given.typed(text));
        }
        given.keySet().removeAll(options.given().keySet());
        given.keySet().forEach(name -> options.notes().idle(Flags.name(name)));
        options.notes().met(kind);
        options.noteIdleParameters();
        return values;
    }
}
