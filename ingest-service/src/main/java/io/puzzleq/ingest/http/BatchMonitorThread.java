package io.puzzleq.ingest.http;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.puzzleq.ingest.status.BatchMonitor;
import io.puzzleq.jobs.solve.Threads;
import io.puzzleq.kafka.record.Priority;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Updates the {@link BatchMonitor} of the service's current connection every second, and publishes its counts as
 * metrics.
 */
final class BatchMonitorThread implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BatchMonitorThread.class);

    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Threads.named("puzzleq-batch-watch"));
    private final LazyKafkaConnection kafka;
    private final Future<?> updates;
    private volatile @Nullable Map<Priority, BatchMonitor.Unfinished> unfinished;

    BatchMonitorThread(LazyKafkaConnection kafka, MeterRegistry metrics) {
        this.kafka = kafka;
        gauges(metrics, "batches.unfinished", BatchMonitor.Unfinished::batches);
        gauges(metrics, "jobs.unfinished", BatchMonitor.Unfinished::jobs);
        updates = thread.scheduleWithFixedDelay(this::update, 0, 1, TimeUnit.SECONDS);
    }

    private void gauges(MeterRegistry metrics, String name, ToLongFunction<BatchMonitor.Unfinished> count) {
        Gauge.builder("puzzleq." + name, () -> sum(count, priority -> true))
                .description("Of the whole deployment")
                .register(metrics);
        for (Priority priority : Priority.values()) {
            Gauge.builder("puzzleq.priority." + name, () -> sum(count, priority::equals))
                    .description("Of one priority")
                    .tag("priority", priority.toString())
                    .register(metrics);
        }
    }

    private double sum(ToLongFunction<BatchMonitor.Unfinished> count, Predicate<Priority> counts) {
        Map<Priority, BatchMonitor.Unfinished> now = unfinished;
        return now == null
                ? Double.NaN
                : now.entrySet().stream()
                        .filter(entry -> counts.test(entry.getKey()))
                        .mapToLong(entry -> count.applyAsLong(entry.getValue()))
                        .sum();
    }

    private void update() {
        try {
            unfinished = kafka.monitor().update();
        } catch (RuntimeException | OutOfMemoryError e) {
            unfinished = null;
            LOG.debug("can't follow the batches for now", e);
        }
    }

    @Override
    public void close() {
        updates.cancel(true);
        thread.shutdown();
    }
}
