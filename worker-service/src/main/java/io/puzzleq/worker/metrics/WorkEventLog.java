package io.puzzleq.worker.metrics;

import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.kafka.log.EventLog;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.worker.record.ResultRecords;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.event.Level;

/**
 * Logs when this worker starts and stops working on a batch, and each job that is not ok. It is safe for all threads.
 */
public final class WorkEventLog {
    /**
     * No worker knows when a whole batch ends. So its own work on a batch counts as ended after this long without a job
     * of it.
     */
    private static final long QUIET_NANOS = 4_000_000_000L;

    /** The events of an open transaction, which are logged only if it commits. It is for one thread. */
    public static final class PendingEvents {
        private final Map<String, long[]> results = new HashMap<>();
        private final List<ResultRecords.LoggedError> errors = new ArrayList<>();

        public void add(ResultRecords resultRecords) {
            if (resultRecords.batch() != null) {
                results.computeIfAbsent(resultRecords.batch(), batch -> new long[1])[0]++;
            }
            if (resultRecords.loggedError() != null) {
                errors.add(resultRecords.loggedError());
            }
        }
    }

    private record Activity(long results, long lastAt) {}

    private final Map<String, Activity> byBatch = new HashMap<>();
    private final TimeSource time;

    WorkEventLog(TimeSource time) {
        this.time = time;
    }

    public synchronized void committed(PendingEvents events) {
        events.results.forEach((batch, count) -> recordActivity(batch, count[0]));
        for (ResultRecords.LoggedError error : events.errors) {
            boolean ours = error.status() == ResultStatus.FAILED;
            EventLog.LOG
                    .atLevel(ours ? Level.ERROR : Level.INFO)
                    .addKeyValue("event", "job-" + error.status())
                    .addKeyValue("code", error.error().code())
                    .log(
                            ours ? "{} has failed: {}" : "{} is invalid: {}",
                            error.job(),
                            error.error().message());
        }
        events.results.clear();
        events.errors.clear();
    }

    private void recordActivity(String batch, long results) {
        Activity before = byBatch.get(batch);
        byBatch.put(batch, new Activity(results + (before == null ? 0 : before.results), time.nanos()));
        if (before == null) {
            EventLog.LOG
                    .atInfo()
                    .addKeyValue("event", "work-started")
                    .addKeyValue("batch", batch)
                    .log("started on batch {}", batch);
        }
    }

    /** Call this every few seconds, with the batches that have slow jobs running here. */
    public synchronized void update(Set<String> running) {
        running.forEach(batch -> recordActivity(batch, 0));
        end(QUIET_NANOS);
    }

    public synchronized void close() {
        end(0);
    }

    private void end(long quietNanos) {
        byBatch.entrySet().removeIf(activity -> {
            boolean ended = time.nanos() - activity.getValue().lastAt >= quietNanos;
            if (ended) {
                EventLog.LOG
                        .atInfo()
                        .addKeyValue("event", "work-ended")
                        .addKeyValue("batch", activity.getKey())
                        .addKeyValue("results", activity.getValue().results)
                        .log("ended work on batch {} with {} results", activity.getKey(), activity.getValue().results);
            }
            return ended;
        });
    }
}
