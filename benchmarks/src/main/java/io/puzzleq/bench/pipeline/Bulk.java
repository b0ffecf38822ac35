package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The commands that move a large batch in and out, start-up included, with no worker running meanwhile. */
final class Bulk {
    private static final int JOBS = 3_000_000;

    private Bulk() {}

    static void submit(Rig rig) throws Exception {
        String jobs = rig.smallJobs(JOBS);
        Rig.medians("jobs/s", List.of(Map.entry("submit", () -> {
            long start = System.nanoTime();
            rig.sandbox.puzzleq("submit", jobs).expect(0);
            return JOBS / Rig.secondsSince(start);
        })));
    }

    static void results(Rig rig) throws Exception {
        String batch = rig.submit(rig.smallJobs(JOBS));
        ChildProcess worker = rig.sandbox.worker();
        rig.awaitOk(batch);
        worker.signal("TERM").exit();
        Rig.medians(
                "results/s",
                List.of(
                        Map.entry("in order", () -> read(rig, "results", batch)),
                        Map.entry("--unordered", () -> read(rig, "results", batch, "--unordered"))));
    }

    private static double read(Rig rig, String... command) throws Exception {
        long start = System.nanoTime();
        ChildProcess results = rig.sandbox.puzzleq(command).expect(0);
        double seconds = Rig.secondsSince(start);
        try (Stream<String> lines = Files.lines(results.outFile())) {
            if (lines.count() != JOBS) {
                throw new IllegalStateException("results are missing");
            }
        }
        Files.delete(results.outFile());
        return JOBS / seconds;
    }
}
