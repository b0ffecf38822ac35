package io.puzzleq.worker.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.kafka.time.TimeSource;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A worker's Prometheus metrics. Without a registry it keeps only the rate of results, which announcements need. */
public final class WorkerMetrics {
    private static final int KINDS = Kinds.ALL.size() + 1;
    private static final int STATUSES = ResultStatus.values().length;
    private static final int RATE_SECONDS = 5;

    public final WorkEventLog log;
    private final TimeSource time;
    private final @Nullable MeterRegistry registry;
    private final List<Counter> jobs = new ArrayList<>();
    private final List<Timer> solveTimes = new ArrayList<>();
    private final Deque<Commit> recentCommits = new ArrayDeque<>();

    private record Commit(long at, long results) {}

    /** Results in an open transaction. They count only once it commits. */
    public static final class Counts {
        private final long[] byKindAndStatus = new long[KINDS * STATUSES];

        public void add(@Nullable Kind kind, ResultStatus status) {
            byKindAndStatus[slot(kind) * STATUSES + status.ordinal()]++;
        }
    }

    public WorkerMetrics(@Nullable MeterRegistry registry, TimeSource time) {
        this.registry = registry;
        this.time = time;
        log = new WorkEventLog(time);
        if (registry == null) {
            return;
        }
        Duration[] buckets = LongStream.iterate(10_000, nanos -> nanos * 10)
                .limit(10)
                .mapToObj(Duration::ofNanos)
                .toArray(Duration[]::new);
        for (int slot = 0; slot < KINDS; slot++) {
            String kind = slot < KINDS - 1 ? Kinds.ALL.get(slot).toString() : "unknown";
            for (ResultStatus status : ResultStatus.values()) {
                jobs.add(Counter.builder("puzzleq.jobs")
                        .description("Results committed")
                        .tags("kind", kind, "status", status.toString())
                        .register(registry));
            }
            solveTimes.add(Timer.builder("puzzleq.solve")
                    .description("From a job's record to its result")
                    .tag("kind", kind)
                    .serviceLevelObjectives(buckets)
                    .register(registry));
        }
        Counter.builder("puzzleq.aborts").description("Transactions given up").register(registry);
        Counter.builder("puzzleq.handovers")
                .description("Slow jobs handed to other workers")
                .register(registry);
        Counter.builder("puzzleq.rebalances")
                .description("Assignments received, summed over consumers")
                .register(registry);
    }

    private static int slot(@Nullable Kind kind) {
        return kind == null ? KINDS - 1 : Kinds.ALL.indexOf(kind);
    }

    public void registerGauges(MemoryBudget slowMemory, LagGauge lag) {
        if (registry == null) {
            return;
        }
        for (String lane : List.of("fast", "slow")) {
            Gauge.builder("puzzleq.lag", () -> lag.of(lane.equals("slow")))
                    .description("Records not yet finished on this worker's partitions")
                    .tag("lane", lane)
                    .register(registry);
        }
        Gauge.builder("puzzleq.memory.waiting", slowMemory::waiting)
                .description("Slow jobs that are waiting for memory")
                .register(registry);
        FunctionCounter.builder("puzzleq.memory.wait", slowMemory, MemoryBudget::waitedSeconds)
                .description("Time that slow jobs have waited for memory")
                .baseUnit("seconds")
                .register(registry);
    }

    public void committed(Counts counts) {
        for (int i = 0; i < jobs.size(); i++) {
            jobs.get(i).increment((double) counts.byKindAndStatus[i]);
        }
        long results = LongStream.of(counts.byKindAndStatus).sum();
        Arrays.fill(counts.byKindAndStatus, 0);
        synchronized (recentCommits) {
            recentCommits.add(new Commit(time.nanos(), results));
            forgetOldCommits();
        }
    }

    /** Over the last five seconds. */
    public double jobsPerSecond() {
        synchronized (recentCommits) {
            forgetOldCommits();
            return recentCommits.stream().mapToLong(Commit::results).sum() / (double) RATE_SECONDS;
        }
    }

    private void forgetOldCommits() {
        long oldest = time.nanos() - TimeUnit.SECONDS.toNanos(RATE_SECONDS);
        while (!recentCommits.isEmpty() && recentCommits.element().at - oldest < 0) {
            recentCommits.remove();
        }
    }

    public void handedOver(int count) {
        if (registry != null) {
            registry.counter("puzzleq.handovers").increment(count);
        }
    }

    public void solved(@Nullable Kind kind, long nanos) {
        if (registry != null) {
            solveTimes.get(slot(kind)).record(nanos, TimeUnit.NANOSECONDS);
        }
    }

    public void aborted() {
        if (registry != null) {
            registry.counter("puzzleq.aborts").increment();
        }
    }

    public void rebalanced() {
        if (registry != null) {
            registry.counter("puzzleq.rebalances").increment();
        }
    }
}
