package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times whole commands as a shell runs them, so each starts a cold JVM. */
final class CommandLineScenarios {
    private static final String GENERATE_MILLION_JOBS =
            "puzzleq generate --kind lights-out --size 10x10 --count 1000000";

    private static final Map<String, String> OVERSIZED_INPUTS = new TreeMap<>(Map.of(
            "a header of 100000 100000", "printf '100000 100000\\n0 1\\n'",
            "endless nesting", "{ printf '{\"meta\":'; yes [ | tr -d '\\n'; }",
            "an endless text line", "yes 0 | tr -d '\\n'",
            "an endless JSON string", "{ printf '{\"grid\":\"'; yes 0 | tr -d '\\n'; }",
            "endless gzip of spaces", "yes ' ' | gzip -1",
            "packed bits of the wrong length",
                    "echo '{\"kind\":\"donut\",\"grid\":{\"rows\":10000,\"cols\":10000,\"bits\":\"AA==\"}}'"));

    private CommandLineScenarios() {}

    static void runAgainstSolve(BenchmarkCluster cluster) throws Exception {
        double[] millis = BenchmarkCluster.measureMedians(
                "ms",
                List.of(
                        timed(cluster, "solve, a million", GENERATE_MILLION_JOBS + " | puzzleq solve >solved", 0),
                        timed(cluster, "run, a million", GENERATE_MILLION_JOBS + " | puzzleq run - >ran", 0)));
        shell(cluster, "sed 's/\"batch\":\"[^\"]*\",//' ran | cmp - solved").expect(0);
        BenchmarkCluster.printRatio("run against solve", millis[1] / millis[0]);
    }

    static void everydayCommands(BenchmarkCluster cluster) throws Exception {
        BenchmarkCluster.measureMedians(
                "ms",
                List.of(
                        timed(
                                cluster,
                                "run, the examples",
                                "puzzleq run '" + Sandbox.DISTRIBUTION.resolve("examples/jobs.jsonl") + "'",
                                0),
                        timed(
                                cluster,
                                "a wrong address",
                                "puzzleq status --bootstrap-server 127.0.0.1:" + Sandbox.freePort(),
                                3)));
        cluster.submit(cluster.sandbox.write("slow.jsonl", BenchmarkCluster.slowJob(3_600_000)));
        cluster.submit(cluster.generateSmallJobs(2_000_000));
        BenchmarkCluster.measureMedians("ms", List.of(Map.entry("SIGTERM of a busy worker", () -> {
            ChildProcess worker = cluster.sandbox.worker();
            Thread.sleep(3000);
            long start = System.nanoTime();
            worker.signal("TERM").expect(0);
            return BenchmarkCluster.secondsSince(start) * 1000;
        })));
    }

    static void holesAndDistinctLevels(BenchmarkCluster cluster) throws Exception {
        String mask = cluster.generate("--kind donut --size 64 --density 0.9");
        String rows = Files.readString(Path.of(mask))
                .replaceAll("[^\\[]*\\[\"|\"]}\\s*", "")
                .replace("\",\"", "|");
        String board = cluster.generate("--kind lights-out --size 64 --solvable --mask " + rows);
        BenchmarkCluster.measureMedians(
                "ms",
                List.of(
                        timed(
                                cluster,
                                "64x64 with 10 % holes",
                                "puzzleq solve " + board + " | grep -q '\"optimal\":true'",
                                0),
                        timed(
                                cluster,
                                "1,000 distinct levels",
                                "puzzleq generate --kind lights-out --size 5 --presses 12 --count 1000 --distinct",
                                0)));
    }

    /** A refusal is timed until the process ends. For endless input, that includes the time until it stops reading. */
    static void largeInputs(BenchmarkCluster cluster) throws Exception {
        cluster.sandbox.env("JAVA_OPTS", "-Xmx256m");
        BenchmarkCluster.measureMedians(
                "ms",
                OVERSIZED_INPUTS.entrySet().stream()
                        .map(largeInputs -> timed(
                                cluster,
                                largeInputs.getKey(),
                                largeInputs.getValue()
                                        + " | puzzleq solve --output answers 2>&1 | grep -qE 'limit|bytes'",
                                0))
                        .toList());
        for (int scale : new int[] {1, 10}) {
            String grid = "--kind donut --size 10000x" + 1000 * scale;
            for (var file : List.of(
                    Map.entry(scale + " million small jobs", cluster.generateSmallJobs(scale * 1_000_000)),
                    Map.entry("a text map of " + 10 * scale + " million cells", writeTextMap(cluster, (int)
                            Math.sqrt(scale * 1e7))),
                    Map.entry("a packed map of " + 10 * scale + " million cells", cluster.generate(grid)))) {
                BenchmarkCluster.measureMedians(
                        "ms",
                        List.of(timed(
                                cluster,
                                file.getKey(),
                                "/usr/bin/time -o peak -f %M puzzleq solve " + file.getValue() + " >/dev/null",
                                0)));
                System.out.println("  peak resident KiB: "
                        + Files.readString(cluster.sandbox.path("peak")).strip());
                Files.delete(Path.of(file.getValue()));
            }
        }
    }

    private static String writeTextMap(BenchmarkCluster cluster, int side) throws IOException {
        Random random = new Random(1);
        Stream<String> rows = Stream.generate(() ->
                random.ints(side, 0, 2).mapToObj(cell -> cell == 0 ? "0" : "1").collect(Collectors.joining(" ")));
        Iterable<String> lines = Stream.concat(Stream.of(side + " " + side), rows.limit(side))::iterator;
        return Files.write(cluster.sandbox.path("map.txt"), lines).toString();
    }

    static ChildProcess shell(BenchmarkCluster cluster, String script) throws IOException {
        return cluster.sandbox.start(List.of(
                "sh",
                "-c",
                "PATH=$0:$PATH; " + script,
                Sandbox.DISTRIBUTION.resolve("bin").toString()));
    }

    static Map.Entry<String, BenchmarkCluster.Measurement> timed(
            BenchmarkCluster cluster, String name, String script, int status) {
        return Map.entry(name, () -> {
            long start = System.nanoTime();
            shell(cluster, script).expect(status);
            return BenchmarkCluster.secondsSince(start) * 1000;
        });
    }
}
