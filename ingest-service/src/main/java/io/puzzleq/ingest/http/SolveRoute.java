package io.puzzleq.ingest.http;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import io.javalin.http.Context;
import io.puzzleq.files.local.BoundedJobList;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.solve.MemoryBudget;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;

/**
 * POST /v1/solve. A request holds a solving thread only while it solves, and never while its client sends or receives.
 */
final class SolveRoute {
    static final List<Parameter> PARAMETERS = Parameter.join(
            List.of(Parameter.of(RequestBody.NAME)), OutputParameters.PARAMETERS, ReadOptions.PARAMETERS);
    static final int MAX_REQUESTS = 64;

    private static final int MAX_BODY_BYTES = 16 << 20;
    private static final String ADVICE = ". Send more than that as a batch, with POST /v1/batches";

    /** Longer work has threads of its own, so that quick requests never wait behind a search. */
    private static final Duration QUICK = Duration.ofMillis(20);

    private static final ObjectWriter ASCII = new ObjectMapper().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

    final ConcurrencyLimit concurrencyLimit = new ConcurrencyLimit("solves", MAX_REQUESTS);
    private final Duration maxTime;
    private final long maxBodyBytes;
    private final Semaphore quickThreads;
    private final Semaphore slowThreads;
    private final MemoryBudget memory = new MemoryBudget(Runtime.getRuntime().maxMemory() / 8);

    /** Bounds the heap that the bodies and answers of all requests take together. */
    private final Semaphore heldBytes = new Semaphore((int)
            Math.max(48 << 20, Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 16)));

    SolveRoute(HttpSettings settings) {
        maxTime = settings.solveTime();
        maxBodyBytes = Math.min(MAX_BODY_BYTES, settings.maxBodyBytes());
        quickThreads = new Semaphore(settings.solveThreads(), true);
        slowThreads = new Semaphore(settings.solveThreads(), true);
    }

    /** Bytes that count against {@link #heldBytes} until it is closed. */
    private final class CountedBuffer extends OutputStream {
        final UnsynchronizedByteArrayOutputStream bytes = UnsynchronizedByteArrayOutputStream.builder()
                .setBufferSize(1024)
                .get();

        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] more, int offset, int length) {
            if (!heldBytes.tryAcquire(counted(bytes.size() + length) - counted(bytes.size()))) {
                throw new HttpProblemException(
                        429, "this service has no room for another large solve for now" + ADVICE);
            }
            bytes.write(more, offset, length);
        }

        @Override
        public void close() {
            heldBytes.release(counted(bytes.size()));
            bytes.reset();
        }

        /** The first 64 KiB don't count, so small requests get through however much the large ones hold. */
        private static int counted(int size) {
            return Math.max(0, size - (64 << 10));
        }
    }

    void handle(Context context) throws IOException, InterruptedException {
        QueryParameters query = new QueryParameters(context, PARAMETERS);
        OutputParameters output = OutputParameters.of(query);
        List<String> notes = new ArrayList<>();
        ReadOptions options = query.readOptions(notes::add);
        RequestBody body = new RequestBody(context, maxBodyBytes, ADVICE).asOneFile();
        concurrencyLimit.acquire();
        try (CountedBuffer sent = new CountedBuffer();
                CountedBuffer answer = new CountedBuffer()) {
            body.bounded(context.req().getInputStream()).transferTo(sent);
            BoundedJobList input;
            take(quickThreads);
            try {
                input = BoundedJobList.read(
                        JobReaders.openUncompressed(
                                query.get(RequestBody.NAME), body.unpacked(sent.bytes.toInputStream()), options),
                        maxTime);
            } finally {
                quickThreads.release();
            }
            solve(input, output.printer(answer));
            if (!notes.isEmpty()) {
                context.header("Puzzleq-Notes", ASCII.writeValueAsString(notes));
            }
            context.contentType(output.contentType()).res().setContentLength(answer.bytes.size());
            answer.bytes.writeTo(context.res().getOutputStream());
        } catch (BoundedJobList.LimitExceededException e) {
            throw new HttpProblemException(413, "the input " + e.getMessage() + ADVICE);
        } finally {
            concurrencyLimit.release();
        }
    }

    private void solve(BoundedJobList input, ResultPrinter printer)
            throws IOException, InterruptedException, BoundedJobList.LimitExceededException {
        Semaphore threads = input.estimate().compareTo(QUICK) <= 0 ? quickThreads : slowThreads;
        take(threads);
        try {
            input.solve(memory, maxTime, printer);
            printer.finish();
        } finally {
            threads.release();
        }
    }

    private void take(Semaphore threads) throws InterruptedException {
        if (!threads.tryAcquire(maxTime.toNanos(), TimeUnit.NANOSECONDS)) {
            throw new HttpProblemException(
                    429, "this service's threads for solving stayed busy for " + maxTime.toSeconds() + " s" + ADVICE);
        }
    }
}
