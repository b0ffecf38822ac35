package io.puzzleq.cli.command.local;

import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.merge.JobPrinter;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.json.SampleSpecDecoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.sample.Sample;
import io.puzzleq.jobs.sample.SampleSpec;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Print a sample job for each size and density, in parts of about a second. Whoever solves them makes the boards.",
        footer =
                "  puzzleq sweep --kind donut --size 16x16,32x32 --density 0.3:0.5:0.05 --count 10000 | puzzleq solve | puzzleq merge")
public final class SweepCommand extends RandomJobsCommand {
    private static final int MAX_DENSITIES = 100_000;
    private static final String NUMBER = "(\\d{1,9}\\.?\\d{0,20}|\\.\\d{1,20})([eE]-?\\d{1,2})?";

    @Option(
            names = "--size",
            paramLabel = "RxC,...",
            required = true,
            description = "One size or several, as in 32x32,64x64. A volume's layers come first, as in 32x32x32.")
    private String sizes = "";

    @Option(
            names = "--density",
            paramLabel = "D,...",
            description = "The chance of a 1: numbers, or FROM:TO:STEP with both ends included. Default: 0.5.")
    private String densities = "0.5";

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Boards for each size and density, up to 10^12. Default: 1.")
    private long count = 1;

    public SweepCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int print(Kind kind, FieldValues values, JobPrinter printer) throws IOException {
        require(count >= 1 && count <= SampleSpec.MAX_BOARDS, "--count is 1 to 1,000,000,000,000");
        List<Job> jobs = new ArrayList<>();
        for (String text : sizes.split(",", -1)) {
            Size size = parseSize(kind, text.strip(), ", with commas between sizes");
            for (String density : densities()) {
                jobs.add(job(kind, values, size, density));
            }
        }

        for (int index = 0; index < jobs.size(); index++) {
            printer.printParts(jobs.get(index), index, ((Sample) jobs.get(index).puzzle()).oneSecondParts());
        }

        return ExitStatus.OK;
    }

    private Job job(Kind kind, FieldValues values, Size size, String density) throws IOException {
        StringJoiner random = new StringJoiner(",", "{", "}")
                .add("\"size\":\"" + size + "\",\"density\":" + density + ",\"seed\":" + seed + ",\"count\":" + count);
        for (Field<?> field : kind.generatorFields()) {
            Object value = values.nonDefault().get(field);
            if (value != null) {
                random.add('"' + field.name() + "\":" + JobEncoder.json(value));
            }
        }
        return new Job(
                new JobIdentity(new JobId(size + " at " + density, JobId.Form.STRING), null, kind),
                Sample.of(kind, SampleSpecDecoder.parse(random.toString()), values));
    }

    /** Uses decimal arithmetic, so that steps land exactly on the values that the user means. */
    private List<String> densities() {
        List<String> all = new ArrayList<>();
        for (String item : densities.split(",", -1)) {
            require(
                    item.strip().matches(NUMBER + "(:" + NUMBER + ":" + NUMBER + ")?"),
                    "--density is numbers such as 0.4,0.5 or a range such as 0.55:0.63:0.01");
            List<BigDecimal> range =
                    Stream.of(item.strip().split(":")).map(BigDecimal::new).toList();
            BigDecimal last = range.get(range.size() / 2);
            BigDecimal step = range.size() == 1 ? BigDecimal.ONE : range.get(2);
            require(
                    last.compareTo(BigDecimal.ONE) <= 0,
                    "--density is 0 to 1, with a point and not a comma for decimals");
            require(
                    step.signum() > 0 && range.get(0).compareTo(last) <= 0,
                    "a range of --density is FROM:TO:STEP, and rises");
            for (BigDecimal density = range.get(0); density.compareTo(last) <= 0; density = density.add(step)) {
                all.add(density.stripTrailingZeros().toPlainString());
                require(all.size() <= MAX_DENSITIES, "--density is past the limit of 100,000 values");
            }
        }
        return all;
    }
}
