package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.Collectors;

/** Measures whether every thread works while jobs wait, and whether batches share the workers fairly. */
final class SchedulingScenarios {
    private static final int[] TIME_LIMITS_MILLIS = {300, 300, 600, 1000, 2000, 9000};

    private SchedulingScenarios() {}

    /**
     * The baseline is one shared queue with no overhead, calculated from the jobs' time limits. Each run draws new
     * limits.
     */
    static void unevenJobs(BenchmarkCluster cluster) throws Exception {
        cluster.sandbox.env("JAVA_OPTS", "-Xmx512m");
        cluster.sandbox.worker("--threads", "1");
        cluster.sandbox.worker("--threads", "5");
        cluster.awaitWorkers(2);
        Random random = new Random(Long.getLong("seed", 1));
        BenchmarkCluster.measureMedians(
                "%",
                List.of(Map.entry("time against one shared queue", () -> {
                    List<Integer> limits = random.ints(72, 0, TIME_LIMITS_MILLIS.length)
                            .mapToObj(i -> TIME_LIMITS_MILLIS[i])
                            .toList();
                    double seconds = cluster.timeBatch(cluster.sandbox.write(
                            "uneven.jsonl",
                            limits.stream()
                                    .map(limit -> BenchmarkCluster.allOnJob(95, limit))
                                    .collect(Collectors.joining())));
                    double shared = sharedQueueSeconds(limits, 6);
                    System.out.printf(Locale.ROOT, "  %.1f s, where a shared queue takes %.1f%n", seconds, shared);
                    return 100 * seconds / shared;
                })));
    }

    private static double sharedQueueSeconds(List<Integer> limits, int threads) {
        PriorityQueue<Integer> freeAt = new PriorityQueue<>(Collections.nCopies(threads, 0));
        limits.forEach(limit -> freeAt.add(freeAt.remove() + limit));
        return Collections.max(freeAt) / 1000.0;
    }

    static void fewPartitions(BenchmarkCluster cluster) throws Exception {
        ChildProcess worker = cluster.sandbox.worker("--threads", "8");
        cluster.awaitWorkers(1);
        String jobs = cluster.sandbox.write(
                "even.jsonl", BenchmarkCluster.allOnJob(95, 2000).repeat(16));
        BenchmarkCluster.measureMedians(
                "s", List.of(Map.entry("16 searches of 2 s on 8 threads", () -> cluster.timeBatch(jobs))));
        worker.signal("TERM").exit();
    }

    /** With one partition, a second thread helps only if it takes jobs from the same partition as the first. */
    static void onePartition(BenchmarkCluster cluster) throws Exception {
        String jobs = cluster.generate("--kind lights-out --size 62x62 --solvable --count 960");
        double[] rates = BenchmarkCluster.measureMedians(
                "jobs/s",
                List.of(
                        Map.entry("1 thread", () -> 960 / timeOnWarmWorker(cluster, jobs, 1)),
                        Map.entry("2 threads", () -> 960 / timeOnWarmWorker(cluster, jobs, 2))));
        BenchmarkCluster.printRatio("2 threads against 1", rates[1] / rates[0]);
    }

    private static double timeOnWarmWorker(BenchmarkCluster cluster, String jobs, int threads) throws Exception {
        ChildProcess worker = cluster.sandbox.worker("--threads", Integer.toString(threads));
        cluster.timeBatch(jobs);
        double seconds = cluster.timeBatch(jobs);
        worker.signal("TERM").exit();
        return seconds;
    }

    static void besideASearch(BenchmarkCluster cluster) throws Exception {
        cluster.sandbox.env("JAVA_OPTS", "-Xmx512m");
        cluster.sandbox.worker("--threads", "2");
        cluster.awaitWorkers(1);
        String quick = cluster.sandbox.write("quick.jsonl", BenchmarkCluster.allOnJob(39, 30_000));
        String endless = cluster.sandbox.write("endless.jsonl", BenchmarkCluster.allOnJob(95, 3_600_000));
        for (int warmUp = 0; warmUp < 10; warmUp++) {
            cluster.timeBatch(quick);
        }
        BenchmarkCluster.measureMedians(
                "ms",
                List.of(
                        Map.entry("39x39 on an idle worker", () -> 1000 * cluster.timeBatch(quick)),
                        Map.entry(
                                "39x39 beside a 95x95",
                                () -> 1000 * timeBehindOtherBatch(cluster, endless, 5000, quick))));
    }

    static void slowBatches(BenchmarkCluster cluster) throws Exception {
        cluster.sandbox.worker("--threads", "1");
        cluster.sandbox.worker("--threads", "1");
        cluster.awaitWorkers(2);
        String few = cluster.sandbox.write(
                "few.jsonl", BenchmarkCluster.slowJob(1500).repeat(6));
        String many = cluster.sandbox.write(
                "many.jsonl", BenchmarkCluster.slowJob(1500).repeat(100));
        BenchmarkCluster.measureMedians(
                "s",
                List.of(
                        Map.entry("6 searches of 1.5 s alone", () -> cluster.timeBatch(few)),
                        Map.entry(
                                "behind 100 of another batch", () -> timeBehindOtherBatch(cluster, many, 2000, few))));
    }

    /**
     * Each run starts a new worker after the large batch is submitted, so that most of that batch is still unsolved.
     */
    static void fastBatches(BenchmarkCluster cluster) throws Exception {
        String few = cluster.generateSmallJobs(50);
        String many = cluster.generateSmallJobs(1_500_000);
        BenchmarkCluster.measureMedians("s", List.of(Map.entry("50 small jobs behind 1.5 million", () -> {
            String large = cluster.submit(many);
            ChildProcess worker = cluster.sandbox.worker("--threads", "1");
            while (cluster.batches.status(large).finished() == 0) {
                Thread.sleep(50);
            }
            double seconds = cluster.timeBatch(few);
            System.out.printf(
                    Locale.ROOT,
                    "  with %,d of the others finished by then%n",
                    cluster.batches.status(large).finished());
            cluster.awaitOk(large);
            worker.signal("TERM").exit();
            return seconds;
        })));
    }

    private static double timeBehindOtherBatch(
            BenchmarkCluster cluster, String first, long headStartMillis, String second) throws Exception {
        String ahead = cluster.submit(first);
        Thread.sleep(headStartMillis);
        double seconds = cluster.timeBatch(second);
        cluster.batches.cancel(ahead);
        cluster.awaitEnd(ahead);
        return seconds;
    }
}
