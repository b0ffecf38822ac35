package io.puzzleq.ingest;

import io.puzzleq.jobs.read.JobReader;
import io.puzzleq.jobs.read.PendingJob;
import io.puzzleq.jobs.read.ReadAhead;
import io.puzzleq.kafka.TopicFacts;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** An input's jobs, parsed and encoded on all cores, and handed on in order. For one thread. */
final class PreparedInput implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** A few loads of small jobs, or one large job. The service has many uploads in one heap. */
    private static final long AHEAD_BYTES = Math.min(CORES, 8) << 19;

    private static final ExecutorService PARSERS = Executors.newFixedThreadPool(CORES, task -> {
        Thread thread = new Thread(task, "puzzleq-parser");
        thread.setDaemon(true);
        return thread;
    });

    private record Load(Future<List<PreparedJob>> jobs, long bytes) {}

    private final ReadAhead input;
    private final TopicFacts topic;
    private final Deque<Load> loads = new ArrayDeque<>();
    private long bytesAhead;

    PreparedInput(JobReader reader, TopicFacts topic) {
        input = new ReadAhead(reader);
        this.topic = topic;
    }

    /** As {@link ReadAhead#take}. */
    @Nullable
    List<PreparedJob> take(long waitMillis) throws IOException, InterruptedException {
        if (loads.isEmpty()) {
            List<PendingJob> first = input.take(waitMillis);
            if (first == null) {
                return null;
            }
            start(first);
        }
        while (bytesAhead <= AHEAD_BYTES && input.hasFullLoad()) {
            start(input.takeAtOnce());
        }
        Load oldest = loads.remove();
        bytesAhead -= oldest.bytes;
        try {
            return oldest.jobs.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error cause) {
                throw cause;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }

    private void start(List<PendingJob> jobs) {
        long bytes = jobs.stream().mapToLong(PendingJob::bytes).sum();
        bytesAhead += bytes;
        loads.add(new Load(PARSERS.submit(() -> prepare(jobs)), bytes));
    }

    private List<PreparedJob> prepare(List<PendingJob> jobs) {
        PreparedJob.Preparer preparer = new PreparedJob.Preparer(topic);
        List<PreparedJob> prepared = new ArrayList<>(jobs.size());
        for (PendingJob job : jobs) {
            prepared.add(preparer.prepare(job.parse()));
        }
        return prepared;
    }

    @Override
    public void close() {
        input.close();
    }
}
