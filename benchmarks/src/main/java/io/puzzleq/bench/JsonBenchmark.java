package io.puzzleq.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.json.SourceLocation;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.sample.JobGenerator;
import io.puzzleq.solver.Grid;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What the hand-written JSON code saves on a 10x10 job, against Jackson's streaming parser and generator. Run:
 * {@code benchmarks/run jmh JsonBenchmark}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class JsonBenchmark {
    private static final int LINES = 10_000;
    private static final SourceLocation NO_LOCATION = line -> "";
    private static final JsonFactory JACKSON = new JsonFactory();

    private final ResultEncoder encoder = new ResultEncoder();
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private JsonGenerator generator;
    private byte[] job;
    private byte[] plainLines;
    private byte[] linesWithATab;
    private Grid grid;
    private Result result;

    @Setup
    public void makeAJob() throws IOException {
        Kind kind = requireNonNull(Kinds.find("lights-out"));
        Job made = new JobGenerator(kind, new Size(10, 10), 1, 0.5, FieldValues.DEFAULTS).next();
        job = new JobEncoder().encode(made, false);
        String line = new String(job, UTF_8) + "\n";
        plainLines = line.repeat(LINES).getBytes(UTF_8);
        linesWithATab = line.replaceFirst(":", ":\t").repeat(LINES).getBytes(UTF_8);
        grid = made.puzzle().grid();
        result = Result.ok(made.identity(), made.puzzle().solve(SolveResources.singleThreaded(0)));
        generator = JACKSON.createGenerator(written);
    }

    @Benchmark
    public ParsedJob decodeByHand() {
        return JobDecoder.STRICT.decode(job, NO_LOCATION);
    }

    @Benchmark
    public ParsedJob decodeByJackson() {
        return JobDecoder.STRICT.decodeWithParser(ByteBuffer.wrap(job), NO_LOCATION);
    }

    @Benchmark
    @OperationsPerInvocation(LINES)
    public int frameByShortCut() throws IOException {
        return countJobs(plainLines);
    }

    /** A tab in each line keeps the reader off its fast path. */
    @Benchmark
    @OperationsPerInvocation(LINES)
    public int frameInFull() throws IOException {
        return countJobs(linesWithATab);
    }

    /** Jackson only finds each job's end here, and unlike our reader it could not go on after a broken job. */
    @Benchmark
    @OperationsPerInvocation(LINES)
    public int frameByJackson() throws IOException {
        int jobs = 0;
        try (JsonParser parser = JACKSON.createParser(plainLines)) {
            for (; parser.nextToken() != null; parser.skipChildren()) {
                jobs++;
            }
        }
        return jobs;
    }

    private static int countJobs(byte[] text) throws IOException {
        JobReader reader = JobReaders.open("-", new ByteArrayInputStream(text), ReadOptions.NONE);
        int jobs = 0;
        while (reader.next() != null) {
            jobs++;
        }
        return jobs;
    }

    @Benchmark
    public byte[] encodeByHand() {
        return encoder.encode(result, "batch", 12_345);
    }

    @Benchmark
    public byte[] encodeByJackson() throws IOException {
        written.reset();
        generator.writeStartObject();
        generator.writeNumberField("v", 1);
        generator.writeStringField("batch", "batch");
        generator.writeNumberField("index", 12_345);
        generator.writeNumberField("id", 0);
        generator.writeStringField("kind", "lights-out");
        generator.writeStringField("status", "ok");
        generator.writeNumberField("answer", grid.count());
        generator.writeBooleanField("optimal", true);
        generator.writeNumberField("nullity", 0);
        generator.writeArrayFieldStart("presses");
        byte[] digits = new byte[grid.cols()];
        for (int row = 0; row < grid.rows(); row++) {
            grid.copyRow(row, digits, 0);
            generator.writeRawUTF8String(digits, 0, digits.length);
        }
        generator.writeEndArray();
        generator.writeEndObject();
        generator.flush();
        return written.toByteArray();
    }
}
