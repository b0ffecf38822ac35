package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.ingest.BatchService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs large batches and large jobs in small heaps. */
final class SmallHeapScenarios {
    private SmallHeapScenarios() {}

    static void largeBatch(BenchmarkCluster cluster) throws Exception {
        String million = cluster.generateSmallJobs(1_000_000);
        cluster.sandbox.env("JAVA_OPTS", "-Xmx256m");
        cluster.sandbox.worker("--threads", "1");
        double[] micros = BenchmarkCluster.measureMedians(
                "µs a job",
                List.of(
                        Map.entry("1 million", () -> microsPerJobWithFirstJobLast(cluster, million, 1)),
                        Map.entry("10 million", () -> microsPerJobWithFirstJobLast(cluster, million, 10))));
        BenchmarkCluster.printRatio("10 million against 1 million", micros[1] / micros[0]);
    }

    /**
     * Job 0 searches until all others are done, and is then cancelled. So the results command, which prints in order,
     * has to hold back every other result.
     */
    private static double microsPerJobWithFirstJobLast(BenchmarkCluster cluster, String million, int millions)
            throws Exception {
        String batch = BatchService.newId();
        List<String> submit = new ArrayList<>(List.of(
                "submit", "--batch", batch, cluster.sandbox.write("slow.jsonl", BenchmarkCluster.slowJob(3_600_000))));
        submit.addAll(Collections.nCopies(millions, million));
        long jobs = millions * 1_000_000L;
        long start = System.nanoTime();
        ChildProcess submitting = cluster.sandbox.puzzleq(submit.toArray(String[]::new));
        while (submitting.isAlive() && submitting.out().isEmpty()) {
            Thread.sleep(50);
        }
        ChildProcess results = cluster.sandbox.puzzleq("results", batch);
        submitting.exit(Duration.ofMinutes(30));
        submitting.expect(0);
        while (cluster.batches.status(batch).ok() < jobs) {
            Thread.sleep(250);
        }
        cluster.batches.cancel(batch);
        results.expect(1).awaitErr(String.format(Locale.ROOT, "%,d ok, 1 cancelled", jobs));
        double seconds = BenchmarkCluster.secondsSince(start);
        Files.delete(results.outFile());
        cluster.truncate(cluster.connection.topics().jobs());
        cluster.truncate(cluster.connection.topics().results());
        return seconds * 1e6 / jobs;
    }

    /** All 200 jobs are submitted before the worker starts, so that all its consumers fetch at once. */
    static void largeJobs(BenchmarkCluster cluster) throws Exception {
        StringBuilder fourJobs = new StringBuilder();
        for (String flags : List.of("donut --density 0", "donut", "lights-out --density 0", "lights-out")) {
            fourJobs.append(Files.readString(Path.of(cluster.generate("--size 10000x10000 --kind " + flags))));
        }
        List<String> submit = new ArrayList<>(List.of("submit"));
        submit.addAll(Collections.nCopies(50, cluster.sandbox.write("large.jsonl", fourJobs.toString())));
        String batch = cluster.sandbox
                .puzzleq(submit.toArray(String[]::new))
                .expect(0)
                .out()
                .strip();
        long start = System.nanoTime();
        ChildProcess worker = cluster.sandbox.env("JAVA_OPTS", "-Xmx1g").worker("--threads", "8");
        cluster.awaitOk(batch);
        System.out.printf(
                Locale.ROOT,
                "200 jobs of 10,000x10,000, all ok: %.0f s. The worker said:%n%s",
                BenchmarkCluster.secondsSince(start),
                worker.err());
    }
}
