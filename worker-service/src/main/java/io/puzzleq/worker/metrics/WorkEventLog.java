package io.puzzleq.worker.metrics;

import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.kafka.log.EventLog;
import io.puzzleq.worker.record.ResultRecords;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.event.Level;

/** Logs committed work: when this worker begins and ends on a batch, and each job that is not ok. Safe for all threads. */
public final class WorkEventLog {
    /** No worker knows when a whole batch ends, so its part ends when it has had nothing of it for this long. */
    private static final long QUIET_NANOS = 4_000_000_000L;

    /** What an open transaction holds. For one thread. */
    public static final class PendingEvents {
        private final Map<String, long[]> results = new HashMap<>();
        private final List<ResultRecords.LoggedError> faults = new ArrayList<>();

        public void add(ResultRecords reply) {
            if (reply.batch() != null) {
                results.computeIfAbsent(reply.batch(), batch -> new long[1])[0]++;
            }
            if (reply.fault() != null) {
                faults.add(reply.fault());
            }
        }
    }

    private record Activity(long results, long lastAt) {}

    private final Map<String, Activity> stints = new HashMap<>();

    public synchronized void committed(PendingEvents news) {
        news.results.forEach((batch, count) -> note(batch, count[0]));
        for (ResultRecords.LoggedError fault : news.faults) {
            boolean ours = fault.status() == ResultStatus.FAILED;
            EventLog.LOG
                    .atLevel(ours ? Level.ERROR : Level.INFO)
                    .addKeyValue("event", "job-" + fault.status())
                    .addKeyValue("code", fault.problem().code())
                    .log(
                            ours ? "{} has failed: {}" : "{} is invalid: {}",
                            fault.job(),
                            fault.problem().message());
        }
        news.results.clear();
        news.faults.clear();
    }

    private void note(String batch, long results) {
        Activity before = stints.get(batch);
        stints.put(batch, new Activity(results + (before == null ? 0 : before.results), System.nanoTime()));
        if (before == null) {
            EventLog.LOG
                    .atInfo()
                    .addKeyValue("event", "work-started")
                    .addKeyValue("batch", batch)
                    .log("started on batch {}", batch);
        }
    }

    /** Every few seconds, with the batches that have searches running here. */
    public synchronized void look(Set<String> running) {
        running.forEach(batch -> note(batch, 0));
        end(QUIET_NANOS);
    }

    public synchronized void close() {
        end(0);
    }

    private void end(long quietNanos) {
        stints.entrySet().removeIf(stint -> {
            boolean ended = System.nanoTime() - stint.getValue().lastAt >= quietNanos;
            if (ended) {
                EventLog.LOG
                        .atInfo()
                        .addKeyValue("event", "work-ended")
                        .addKeyValue("batch", stint.getKey())
                        .addKeyValue("results", stint.getValue().results)
                        .log("ended work on batch {} with {} results", stint.getKey(), stint.getValue().results);
            }
            return ended;
        });
    }
}
