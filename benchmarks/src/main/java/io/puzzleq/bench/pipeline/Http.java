package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.ingest.BatchService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A million jobs through curl and the service, against the same through submit --wait. */
final class Http {
    private Http() {}

    static void roundTrip(Rig rig) throws Exception {
        String jobs = rig.smallJobs(1_000_000);
        Path expected = rig.sandbox.puzzleq("solve", jobs).expect(0).outFile();
        rig.sandbox.worker("--threads", "1");
        rig.awaitOk(rig.submit(jobs)); // to warm up the broker and the worker
        String url = rig.sandbox
                .env("JAVA_OPTS", "-Xmx256m")
                .puzzleq("ingest", "--port", "0")
                .awaitErr("serving at (\\S+)\n")
                .group(1);
        double[] seconds = Rig.medians(
                "s",
                List.of(
                        Map.entry("curl", () -> {
                            long start = System.nanoTime();
                            String batch = BatchService.newId();
                            rig.sandbox
                                    .start(List.of(
                                            "curl",
                                            "-fsS",
                                            "--data-binary",
                                            "@" + jobs,
                                            url + "/v1/batches?batch=" + batch))
                                    .expect(0);
                            return check(
                                    rig.sandbox.start(
                                            List.of("curl", "-fsS", url + "/v1/batches/" + batch + "/results")),
                                    start,
                                    expected);
                        }),
                        Map.entry(
                                "submit --wait",
                                () -> check(
                                        rig.sandbox.puzzleq("submit", "--wait", jobs), System.nanoTime(), expected))));
        Rig.ratio("curl against submit --wait", seconds[0] / seconds[1]);
    }

    /** Returns the seconds until the process ended. */
    private static double check(ChildProcess client, long start, Path expected)
            throws IOException, InterruptedException {
        client.expect(0);
        double seconds = Rig.secondsSince(start);
        try (Stream<String> got = Files.lines(client.outFile());
                Stream<String> wanted = Files.lines(expected)) {
            if (digest(got.map(line -> line.replaceFirst("\"batch\":\"[^\"]*\",", ""))) != digest(wanted)) {
                throw new IllegalStateException("the results are not those of solve");
            }
        }
        return seconds;
    }

    private static long digest(Stream<String> lines) {
        return lines.mapToLong(String::hashCode).reduce(0, (sum, line) -> 1_000_003 * sum + line);
    }
}
