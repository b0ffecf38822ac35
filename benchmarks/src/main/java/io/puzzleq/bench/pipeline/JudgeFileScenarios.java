package io.puzzleq.bench.pipeline;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Times the whole {@code solve --output answers} on files in the judges' text formats, against the textbook methods in
 * C++. Both run on one core, and must print the same answers. It needs {@code g++} and {@code taskset}.
 */
final class JudgeFileScenarios {
    private static final Path RIVALS = Path.of("benchmarks/src/main/cpp").toAbsolutePath();

    private JudgeFileScenarios() {}

    static void maps(Sandbox sandbox) throws Exception {
        compare(
                sandbox,
                "flood_fill",
                write(sandbox, Integer.getInteger("maps", 1000), "1000 1000\n", 1000, "01", " "));
    }

    static void boards(Sandbox sandbox) throws Exception {
        compare(sandbox, "first_rows", write(sandbox, Integer.getInteger("boards", 2_000_000), "\n", 10, "#O", ""));
    }

    /** Writes random square grids, each after the given header. */
    private static String write(Sandbox sandbox, int grids, String header, int side, String symbols, String separator)
            throws IOException {
        Path file = sandbox.path("input.txt");
        SplittableRandom random = new SplittableRandom(1);
        byte[] row = (String.join(separator, Collections.nCopies(side, "?")) + "\n").getBytes(US_ASCII);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 20)) {
            for (int grid = 0; grid < grids; grid++) {
                out.write(header.getBytes(US_ASCII));
                for (int line = 0; line < side; line++) {
                    for (int col = 0; col < side; col++) {
                        row[col * (1 + separator.length())] = (byte) symbols.charAt(random.nextInt() & 1);
                    }
                    out.write(row);
                }
            }
        }
        return file.toString();
    }

    private static void compare(Sandbox sandbox, String rival, String input) throws Exception {
        sandbox.start(List.of(
                        "g++",
                        "-std=c++17",
                        "-O3",
                        "-o",
                        rival,
                        RIVALS.resolve(rival + ".cpp").toString()))
                .expect(0);
        Set<String> outputs = new HashSet<>();
        double[] seconds = BenchmarkCluster.measureMedians(
                "s",
                List.of(
                        Map.entry(
                                "solve",
                                () -> timeOnOneCore(sandbox, "\"$0\" solve --output answers \"$1\"", input, outputs)),
                        Map.entry(rival, () -> timeOnOneCore(sandbox, "./" + rival + " <\"$1\"", input, outputs))));
        if (outputs.size() != 1) {
            throw new IllegalStateException("the answers differ");
        }
        BenchmarkCluster.printRatio("solve against " + rival, seconds[1] / seconds[0]);
    }

    private static double timeOnOneCore(Sandbox sandbox, String command, String input, Set<String> outputs)
            throws Exception {
        long start = System.nanoTime();
        ChildProcess process = sandbox.start(
                        List.of("sh", "-c", "exec taskset -c 0 " + command, Sandbox.launcher(), input))
                .expect(0);
        double seconds = BenchmarkCluster.secondsSince(start);
        outputs.add(process.out());
        return seconds;
    }
}
