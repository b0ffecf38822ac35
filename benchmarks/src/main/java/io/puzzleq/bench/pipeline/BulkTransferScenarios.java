package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Times submit and results on a large batch, start-up included, while no worker runs. */
final class BulkTransferScenarios {
    private static final int JOBS = 3_000_000;

    private BulkTransferScenarios() {}

    static void submit(BenchmarkCluster cluster) throws Exception {
        String jobs = cluster.generateSmallJobs(JOBS);
        BenchmarkCluster.measureMedians("jobs/s", List.of(Map.entry("submit", () -> {
            long start = System.nanoTime();
            cluster.sandbox.puzzleq("submit", jobs).expect(0);
            return JOBS / BenchmarkCluster.secondsSince(start);
        })));
    }

    static void results(BenchmarkCluster cluster) throws Exception {
        String batch = cluster.submit(cluster.generateSmallJobs(JOBS));
        ChildProcess worker = cluster.sandbox.worker();
        cluster.awaitOk(batch);
        worker.signal("TERM").exit();
        BenchmarkCluster.measureMedians(
                "results/s",
                List.of(
                        Map.entry("in order", () -> resultsPerSecond(cluster, "results", batch)),
                        Map.entry("--unordered", () -> resultsPerSecond(cluster, "results", batch, "--unordered"))));
    }

    private static double resultsPerSecond(BenchmarkCluster cluster, String... command) throws Exception {
        long start = System.nanoTime();
        ChildProcess results = cluster.sandbox.puzzleq(command).expect(0);
        double seconds = BenchmarkCluster.secondsSince(start);
        try (Stream<String> lines = Files.lines(results.outFile())) {
            if (lines.count() != JOBS) {
                throw new IllegalStateException("results are missing");
            }
        }
        Files.delete(results.outFile());
        return JOBS / seconds;
    }
}
