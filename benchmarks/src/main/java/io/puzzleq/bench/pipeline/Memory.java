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

/** Large batches and large jobs in small heaps. */
final class Memory {
    private Memory() {}

    static void largeBatch(Rig rig) throws Exception {
        String million = rig.smallJobs(1_000_000);
        rig.sandbox.env("JAVA_OPTS", "-Xmx256m");
        rig.sandbox.worker("--threads", "1");
        double[] micros = Rig.medians(
                "µs a job",
                List.of(
                        Map.entry("1 million", () -> firstJobLast(rig, million, 1)),
                        Map.entry("10 million", () -> firstJobLast(rig, million, 10))));
        Rig.ratio("10 million against 1 million", micros[1] / micros[0]);
    }

    /** Job 0 searches until all others are done, and is then cancelled, so results has to hold back every one. */
    private static double firstJobLast(Rig rig, String million, int millions) throws Exception {
        String batch = BatchService.newId();
        List<String> submit = new ArrayList<>(
                List.of("submit", "--batch", batch, rig.sandbox.write("slow.jsonl", Rig.slowJob(3_600_000))));
        submit.addAll(Collections.nCopies(millions, million));
        long jobs = millions * 1_000_000L;
        long start = System.nanoTime();
        ChildProcess submitting = rig.sandbox.puzzleq(submit.toArray(String[]::new));
        while (submitting.isAlive() && submitting.out().isEmpty()) {
            Thread.sleep(50);
        }
        ChildProcess results = rig.sandbox.puzzleq("results", batch);
        submitting.exit(Duration.ofMinutes(30));
        submitting.expect(0);
        while (rig.batches.status(batch).ok() < jobs) {
            Thread.sleep(250);
        }
        rig.batches.cancel(batch);
        results.expect(1).awaitErr(String.format(Locale.ROOT, "%,d ok, 1 cancelled", jobs));
        double seconds = Rig.secondsSince(start);
        Files.delete(results.outFile());
        rig.truncate(rig.cluster.topics().jobs());
        rig.truncate(rig.cluster.topics().results());
        return seconds * 1e6 / jobs;
    }

    /** All 200 are waiting when the worker starts, so that every consumer fetches at once. */
    static void largeJobs(Rig rig) throws Exception {
        StringBuilder four = new StringBuilder();
        for (String flags : List.of("donut --density 0", "donut", "lights-out --density 0", "lights-out")) {
            four.append(Files.readString(Path.of(rig.generate("--size 10000x10000 --kind " + flags))));
        }
        List<String> submit = new ArrayList<>(List.of("submit"));
        submit.addAll(Collections.nCopies(50, rig.sandbox.write("large.jsonl", four.toString())));
        String batch = rig.sandbox
                .puzzleq(submit.toArray(String[]::new))
                .expect(0)
                .out()
                .strip();
        long start = System.nanoTime();
        ChildProcess worker = rig.sandbox.env("JAVA_OPTS", "-Xmx1g").worker("--threads", "8");
        rig.awaitOk(batch);
        System.out.printf(
                Locale.ROOT,
                "200 jobs of 10,000x10,000, all ok: %.0f s. The worker said:%n%s",
                Rig.secondsSince(start),
                worker.err());
    }
}
