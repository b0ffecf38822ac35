package io.puzzleq.files.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.print.NpyWriter;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.json.JsonSupport;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.CellLabels;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.jobs.solve.SolverPool;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.solver.Volume;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Answers the calls of one client, such as the Python package, so that a call needs no new JVM.
 *
 * <p>A call is a line with a flat JSON object, and then a file with one job. In the object, {@code bytes} is the file's length,
 * and the other members are the parameters of {@link ReadOptions}. The answer is the job's result, on one line. If the object has
 * {@code "reply":"labels"} and the job is valid, the answer is an empty line and a .npy array instead. Any other failure ends the
 * process.
 */
public final class Coprocess {
    private static final String LABELS_FOLLOW = "\n";

    private final InputStream in;
    private final OutputStream out;
    private final int threads;
    private final MemoryBudget budget = MemoryBudget.ofHeap();
    private final ResultEncoder encoder = new ResultEncoder();
    private Map<String, String> lastParameters = Map.of();
    private ReadOptions options = ReadOptions.NONE;
    private @Nullable JobReader reader;

    public Coprocess(InputStream in, OutputStream out, int threads) {
        this.in = new BufferedInputStream(in);
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.threads = threads;
    }

    /** Returns at the end of the input. */
    public void serve() throws IOException, InterruptedException {
        try (SolverPool pool = new SolverPool("puzzleq-solver", threads, () -> false)) {
            for (Map<String, String> call = readCall(); call != null; call = readCall()) {
                InputStream file = BoundedInputStream.builder()
                        .setInputStream(in)
                        .setMaxCount(Long.parseLong(call.remove("bytes")))
                        .setPropagateClose(false)
                        .get();
                answer(call, file, pool);
                IOUtils.consume(file);
                out.flush();
            }
        }
    }

    private @Nullable Map<String, String> readCall() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                return null;
            }
            line.write(next);
        }
        Map<String, String> call = new HashMap<>();
        try (JsonParser parser = JsonSupport.FACTORY.createParser(line.toByteArray())) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                call.put(name, parser.nextToken().isScalarValue() ? parser.getText() : "");
            }
        }
        if (!call.getOrDefault("bytes", "").matches("\\d{1,18}")) {
            throw new InputException("this command is for puzzleq's Python package; solve reads files of jobs");
        }
        return call;
    }

    private void answer(Map<String, String> parameters, InputStream file, SolverPool pool)
            throws IOException, InterruptedException {
        boolean wantsLabels = parameters.containsKey("reply");
        PendingJob pending;
        try {
            pending = read(parameters, wantsLabels, file);
        } catch (InvalidJobException e) {
            pending = PendingJob.of(new RejectedJob(JobIdentity.UNKNOWN, e.error(ParameterSyntax.NONE), null));
        }
        ParsedJob parsed = pending.parse();
        if (wantsLabels && parsed instanceof Job job) {
            CellLabels labels = requireNonNull(job.puzzle()
                    .labels(new SolveResources(
                            budget.totalBytes(), () -> false, bytes -> {}, pool::executeIfIdle, pool.helpers(), null)));
            out.write(LABELS_FOLLOW.getBytes(UTF_8));
            NpyWriter.write(labels, out);
        } else {
            out.write(JobSolver.solve(new EncodingTask(parsed, pool, encoder), budget.share(), budget.totalBytes()));
            out.write('\n');
        }
        pending.release();
        // A reader lets go of its temporary files when it comes to its end.
        if (reader != null && reader.next() != null) {
            throw new InputException("a call has one job, and this one has more");
        }
        reader = null;
    }

    private PendingJob read(Map<String, String> parameters, boolean wantsLabels, InputStream file) throws IOException {
        if (!parameters.equals(lastParameters)) {
            Set<String> unknown = new TreeSet<>(parameters.keySet());
            unknown.remove("reply");
            ReadOptions.PARAMETERS.forEach(known -> unknown.remove(known.name()));
            if (!unknown.isEmpty()) {
                throw new InvalidJobException(
                        ErrorCode.BAD_FIELD,
                        "unknown option " + UserText.quote(unknown.iterator().next()));
            }
            ReadOptions plain = ReadOptions.of(parameters, ParameterSyntax.NONE, note -> {});
            options = wantsLabels ? plain.forLabelFiles() : plain;
            lastParameters = parameters;
        }
        reader = JobReaders.openUncompressed(JobReaders.UNNAMED, file, options);
        reader.allowStreaming(Volume.MAX_CELLS + 1L);
        PendingJob job = reader.next();
        if (job == null) {
            throw new InvalidJobException(ErrorCode.BAD_JSON, "there is no job");
        }
        return job;
    }

    private record EncodingTask(ParsedJob read, SolverPool pool, ResultEncoder encoder)
            implements JobSolver.Task<byte[]> {
        @Override
        public byte[] finish(Result result) {
            return encoder.encode(result, null, ResultEncoder.NO_INDEX);
        }
    }
}
