package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutSolver;
import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.SearchMonitor;
import io.puzzleq.solver.SearchProgress;
import io.puzzleq.solver.Wrap;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Measures what checkpoints cost, and what they save when workers come and go. */
final class CheckpointScenarios {
    private static final int WORKERS = 2;
    private static final int[] SECONDS = {2, 5, 5, 10, 20, 45, 90};
    private static final long REPLACE_EVERY_MILLIS = 60_000;

    private CheckpointScenarios() {}

    /** Returns a job that takes about this long on one core. */
    static String sampleOf(int seconds) {
        return "{\"kind\":\"donut\",\"detail\":true,\"random\":{\"size\":\"128x128\",\"count\":" + 14_000 * seconds
                + "}}\n";
    }

    /** These jobs are a fixed amount of work, so lost work shows as time. */
    static void replacedWorkers(BenchmarkCluster cluster) throws Exception {
        List<Integer> lengths = new ArrayList<>();
        IntStream.of(SECONDS).forEach(seconds -> lengths.addAll(List.of(seconds, seconds)));
        Collections.shuffle(lengths, new Random(Long.getLong("seed", 1)));
        String jobs = cluster.sandbox.write(
                "uneven.jsonl",
                lengths.stream().map(CheckpointScenarios::sampleOf).collect(Collectors.joining()));
        double[] seconds = BenchmarkCluster.measureMedians(
                "s",
                List.of(
                        Map.entry("undisturbed", () -> time(cluster, jobs, Long.MAX_VALUE)),
                        Map.entry(
                                "with a worker replaced every minute",
                                () -> time(cluster, jobs, REPLACE_EVERY_MILLIS))));
        BenchmarkCluster.printRatio("replaced against undisturbed", seconds[1] / seconds[0]);
    }

    private static double time(BenchmarkCluster cluster, String jobs, long replaceEveryMillis) throws Exception {
        Deque<ChildProcess> workers = new ArrayDeque<>();
        for (int i = 0; i < WORKERS; i++) {
            workers.add(cluster.sandbox.worker("--threads", "1"));
        }
        cluster.awaitWorkers(WORKERS);
        long start = System.nanoTime();
        String batch = cluster.submit(jobs);
        Duration interval = Duration.ofMillis(
                Math.min(replaceEveryMillis, Duration.ofDays(1).toMillis()));
        while (!cluster.batches.awaitEnd(batch, interval, () -> false).state().isFinal()) {
            workers.remove().signal("TERM").expect(0);
            workers.add(cluster.sandbox.worker("--threads", "1"));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        cluster.awaitOk(batch);
        for (ChildProcess worker : workers) {
            worker.signal("TERM").exit();
        }
        return seconds;
    }

    /** A whole search is too noisy to show a cost of under one in a hundred, so this times the reports themselves. */
    static void cost() {
        Map<String, Grid> boards = new LinkedHashMap<>();
        for (int side : new int[] {95, 159, 1279}) {
            boards.put("all-on " + side + "x" + side, Grid.from(side, side, (row, col) -> true));
        }
        boards.forEach((name, board) -> {
            TimedMonitor monitor = new TimedMonitor();
            long start = System.nanoTime();
            new LightsOutSolver()
                    .solve(
                            board,
                            Wrap.NONE,
                            SearchLimits.DEFAULT
                                    .withTime(Duration.ofSeconds(15))
                                    .withMonitor(monitor));
            System.out.printf(
                    Locale.ROOT,
                    "%s: reports take %.3f %% of the search, and a checkpoint has up to %,d bytes%n",
                    name,
                    100.0 * monitor.nanos / (System.nanoTime() - start),
                    monitor.maxBytes);
        });
    }

    /** Asks for reports as often as a worker does. */
    private static final class TimedMonitor implements SearchMonitor {
        private static final long INTERVAL_NANOS = 500_000_000;

        private long askedAt = System.nanoTime() - INTERVAL_NANOS;
        private long nanos;
        private int maxBytes;

        @Override
        public byte @Nullable [] checkpoint() {
            return null;
        }

        @Override
        public boolean wantsProgress() {
            long now = System.nanoTime();
            boolean isDue = now - askedAt >= INTERVAL_NANOS;
            askedAt = isDue ? now : askedAt;
            return isDue;
        }

        @Override
        public void onProgress(SearchProgress progress) {
            nanos += System.nanoTime() - askedAt;
            maxBytes = Math.max(maxBytes, progress.checkpoint().length);
        }
    }
}
