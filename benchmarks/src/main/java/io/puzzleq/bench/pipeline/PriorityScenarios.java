package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.record.Priority;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Measures how soon small and urgent batches end beside large ones. */
final class PriorityScenarios {
    private static final int LARGE_BATCHES = 7;

    private PriorityScenarios() {}

    static void besideLongSearches(BenchmarkCluster cluster) throws Exception {
        cluster.sandbox.worker("--threads", "2");
        cluster.awaitWorkers(1);
        String small = cluster.sandbox.write(
                "small.jsonl", BenchmarkCluster.slowJob(500).repeat(4));
        String urgent = cluster.sandbox.write(
                "urgent.jsonl", BenchmarkCluster.slowJob(2000).repeat(10));
        String large = cluster.sandbox.write(
                "large.jsonl", BenchmarkCluster.slowJob(120_000).repeat(20));
        cluster.timeBatch(small);
        for (String beside : List.of("alone", "beside seven large batches")) {
            for (int i = 0; i < LARGE_BATCHES && !beside.equals("alone"); i++) {
                cluster.submit(large);
                Thread.sleep(500);
            }
            BenchmarkCluster.measureMedians(
                    "s",
                    List.of(
                            Map.entry("four jobs of 0.5 s, " + beside, () -> cluster.timeBatch(small)),
                            Map.entry(
                                    "ten jobs of 2 s at high, " + beside,
                                    () -> cluster.timeBatch(urgent, Priority.HIGH))));
        }
    }

    /**
     * The large batch is all in Kafka, and the worker is warm, before the urgent one is submitted. With
     * {@code -Dnice=19} the worker takes no processor time from that submit, as if it had its own machine.
     */
    static void fastJobs(BenchmarkCluster cluster) throws Exception {
        String urgent = cluster.generateSmallJobs(1_000_000);
        String large = cluster.submit(cluster.generateSmallJobs(10_000_000));
        cluster.sandbox.start(
                List.of("nice", "-n", System.getProperty("nice", "0"), Sandbox.launcher(), "worker", "--threads", "2"));
        while (cluster.batches.status(large).finished() < 2_000_000) {
            Thread.sleep(250);
        }
        double[] beside = BenchmarkCluster.measureMedians(
                "s", List.of(Map.entry("beside ten million", () -> timeUntilDone(cluster, urgent))));
        if (cluster.batches.status(large).state().isFinal()) {
            throw new IllegalStateException("the large batch ended too soon");
        }
        cluster.awaitOk(large);
        double[] alone =
                BenchmarkCluster.measureMedians("s", List.of(Map.entry("alone", () -> timeUntilDone(cluster, urgent))));
        BenchmarkCluster.printRatio("beside against alone", beside[0] / alone[0]);
    }

    private static double timeUntilDone(BenchmarkCluster cluster, String file) throws Exception {
        long start = System.nanoTime();
        String batch = cluster.submit(file, Priority.HIGH);

        cluster.batches.awaitEnd(batch, Duration.ofHours(1), () -> false);
        return BenchmarkCluster.secondsSince(start);
    }

    /** These jobs are a fixed amount of work, so whatever holding and resuming costs shows as time. */
    static void totalTime(BenchmarkCluster cluster) throws Exception {
        cluster.sandbox.worker("--threads", "2");
        cluster.awaitWorkers(1);
        String jobs = cluster.sandbox.write(
                "samples.jsonl", CheckpointScenarios.sampleOf(2).repeat(8));
        cluster.timeBatch(jobs);
        double[] seconds = BenchmarkCluster.measureMedians(
                "s",
                List.of(
                        Map.entry(
                                "three normal batches",
                                () -> timeAll(cluster, jobs, Priority.NORMAL, Priority.NORMAL, Priority.NORMAL)),
                        Map.entry("a low, a normal and a high one", () -> timeAll(cluster, jobs, Priority.values()))));
        BenchmarkCluster.printRatio("mixed against equal", seconds[1] / seconds[0]);
    }

    private static double timeAll(BenchmarkCluster cluster, String file, Priority... priorities) throws Exception {
        long start = System.nanoTime();
        List<String> batches = new ArrayList<>();
        for (Priority priority : priorities) {
            batches.add(cluster.submit(file, priority));
        }
        for (String batch : batches) {
            cluster.awaitOk(batch);
        }
        return BenchmarkCluster.secondsSince(start);
    }
}
