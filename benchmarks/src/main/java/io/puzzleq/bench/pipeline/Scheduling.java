package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.Collectors;

/** Whether every thread works while jobs wait, and whether batches share the workers. */
final class Scheduling {
    private static final int[] LIMITS_MILLIS = {300, 300, 600, 1000, 2000, 9000};

    private Scheduling() {}

    /** The rival is one shared queue with no overhead at all, worked out from the limits. Each run draws new ones. */
    static void uneven(Rig rig) throws Exception {
        rig.sandbox.env("JAVA_OPTS", "-Xmx512m");
        rig.sandbox.worker("--threads", "1");
        rig.sandbox.worker("--threads", "5");
        rig.awaitWorkers(2);
        Random random = new Random(Long.getLong("seed", 1));
        Rig.medians(
                "%",
                List.of(Map.entry("time against one shared queue", () -> {
                    List<Integer> limits = random.ints(72, 0, LIMITS_MILLIS.length)
                            .mapToObj(i -> LIMITS_MILLIS[i])
                            .toList();
                    double seconds = rig.time(rig.sandbox.write(
                            "uneven.jsonl",
                            limits.stream().map(limit -> Rig.allOn(95, limit)).collect(Collectors.joining())));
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

    static void fewPartitions(Rig rig) throws Exception {
        ChildProcess worker = rig.sandbox.worker("--threads", "8");
        rig.awaitWorkers(1);
        String jobs = rig.sandbox.write("even.jsonl", Rig.allOn(95, 2000).repeat(16));
        Rig.medians("s", List.of(Map.entry("16 searches of 2 s on 8 threads", () -> rig.time(jobs))));
        worker.signal("TERM").exit();
    }

    /** With one partition, the second thread can only be a borrowed one. */
    static void onePartition(Rig rig) throws Exception {
        String jobs = rig.generate("--kind lights-out --size 62x62 --solvable --count 960");
        double[] rates = Rig.medians(
                "jobs/s",
                List.of(
                        Map.entry("1 thread", () -> 960 / warmTime(rig, jobs, 1)),
                        Map.entry("2 threads", () -> 960 / warmTime(rig, jobs, 2))));
        Rig.ratio("2 threads against 1", rates[1] / rates[0]);
    }

    private static double warmTime(Rig rig, String jobs, int threads) throws Exception {
        ChildProcess worker = rig.sandbox.worker("--threads", Integer.toString(threads));
        rig.time(jobs);
        double seconds = rig.time(jobs);
        worker.signal("TERM").exit();
        return seconds;
    }

    static void besideASearch(Rig rig) throws Exception {
        rig.sandbox.env("JAVA_OPTS", "-Xmx512m");
        rig.sandbox.worker("--threads", "2");
        rig.awaitWorkers(1);
        String quick = rig.sandbox.write("quick.jsonl", Rig.allOn(39, 30_000));
        String endless = rig.sandbox.write("endless.jsonl", Rig.allOn(95, 3_600_000));
        for (int warmUp = 0; warmUp < 10; warmUp++) {
            rig.time(quick);
        }
        Rig.medians(
                "ms",
                List.of(
                        Map.entry("39x39 on an idle worker", () -> 1000 * rig.time(quick)),
                        Map.entry("39x39 beside a 95x95", () -> 1000 * timeBehind(rig, endless, 5000, quick))));
    }

    static void slowBatches(Rig rig) throws Exception {
        rig.sandbox.worker("--threads", "1");
        rig.sandbox.worker("--threads", "1");
        rig.awaitWorkers(2);
        String few = rig.sandbox.write("few.jsonl", Rig.slowJob(1500).repeat(6));
        String many = rig.sandbox.write("many.jsonl", Rig.slowJob(1500).repeat(100));
        Rig.medians(
                "s",
                List.of(
                        Map.entry("6 searches of 1.5 s alone", () -> rig.time(few)),
                        Map.entry("behind 100 of another batch", () -> timeBehind(rig, many, 2000, few))));
    }

    /** The worker is new each time and starts after the large batch is in, so that most of that is still to do. */
    static void fastBatches(Rig rig) throws Exception {
        String few = rig.smallJobs(50);
        String many = rig.smallJobs(1_500_000);
        Rig.medians("s", List.of(Map.entry("50 small jobs behind 1.5 million", () -> {
            String large = rig.submit(many);
            ChildProcess worker = rig.sandbox.worker("--threads", "1");
            while (rig.batches.status(large).finished() == 0) {
                Thread.sleep(50);
            }
            double seconds = rig.time(few);
            System.out.printf(
                    Locale.ROOT,
                    "  with %,d of the others finished by then%n",
                    rig.batches.status(large).finished());
            rig.awaitOk(large);
            worker.signal("TERM").exit();
            return seconds;
        })));
    }

    private static double timeBehind(Rig rig, String first, long headStartMillis, String second) throws Exception {
        String ahead = rig.submit(first);
        Thread.sleep(headStartMillis);
        double seconds = rig.time(second);
        rig.batches.cancel(ahead);
        rig.awaitEnd(ahead);
        return seconds;
    }
}
