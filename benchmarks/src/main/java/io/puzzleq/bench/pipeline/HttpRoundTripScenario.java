package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.ingest.BatchService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Times a million jobs through curl and the HTTP service, and compares that with submit --wait. */
final class HttpRoundTripScenario {
    private HttpRoundTripScenario() {}

    static void roundTrip(BenchmarkCluster cluster) throws Exception {
        String jobs = cluster.generateSmallJobs(1_000_000);
        Path expected = cluster.sandbox.puzzleq("solve", jobs).expect(0).outFile();
        cluster.sandbox.worker("--threads", "1");
        cluster.awaitOk(cluster.submit(jobs)); // to warm up the broker and the worker
        String url = cluster.sandbox
                .env("JAVA_OPTS", "-Xmx256m")
                .puzzleq("ingest", "--port", "0")
                .awaitErr("serving at (\\S+)\n")
                .group(1);
        double[] seconds = BenchmarkCluster.measureMedians(
                "s",
                List.of(
                        Map.entry("curl", () -> {
                            long start = System.nanoTime();
                            String batch = BatchService.newId();
                            cluster.sandbox
                                    .start(List.of(
                                            "curl",
                                            "-fsS",
                                            "--data-binary",
                                            "@" + jobs,
                                            url + "/v1/batches?batch=" + batch))
                                    .expect(0);
                            return timeAndVerify(
                                    cluster.sandbox.start(
                                            List.of("curl", "-fsS", url + "/v1/batches/" + batch + "/results")),
                                    start,
                                    expected);
                        }),
                        Map.entry(
                                "submit --wait",
                                () -> timeAndVerify(
                                        cluster.sandbox.puzzleq("submit", "--wait", jobs),
                                        System.nanoTime(),
                                        expected))));
        BenchmarkCluster.printRatio("curl against submit --wait", seconds[0] / seconds[1]);
    }

    /** Returns the seconds until the client ended. Throws if its results differ from the expected ones. */
    private static double timeAndVerify(ChildProcess client, long start, Path expected)
            throws IOException, InterruptedException {
        client.expect(0);
        double seconds = BenchmarkCluster.secondsSince(start);
        try (Stream<String> actualLines = Files.lines(client.outFile());
                Stream<String> expectedLines = Files.lines(expected)) {
            if (digest(actualLines.map(line -> line.replaceFirst("\"batch\":\"[^\"]*\",", "")))
                    != digest(expectedLines)) {
                throw new IllegalStateException("the results are not those of solve");
            }
        }
        return seconds;
    }

    private static long digest(Stream<String> lines) {
        return lines.mapToLong(String::hashCode).reduce(0, (sum, line) -> 1_000_003 * sum + line);
    }
}
