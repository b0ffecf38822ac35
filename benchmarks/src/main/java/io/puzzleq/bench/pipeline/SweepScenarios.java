package io.puzzleq.bench.pipeline;

import java.util.List;
import java.util.Map;

/** Times work that a user sees as one job: a sweep, or a hard search. */
final class SweepScenarios {
    private static final int MAPS = Integer.getInteger("maps", 320_000);
    private static final int SCIPY_MAPS_DIVISOR = 20;
    private static final String SCIPY = """
import sys, time, numpy
from scipy import ndimage
random, labels, start = numpy.random.default_rng(1), numpy.empty((128, 128), numpy.int32), time.perf_counter()
for _ in range(int(sys.argv[1])):
    ndimage.label(random.random((128, 128), numpy.float32) < 0.59, output=labels)
print(time.perf_counter() - start)
""";

    private SweepScenarios() {}

    private static String generateSweep(BenchmarkCluster cluster, String flags) throws Exception {
        return cluster.sandbox
                .puzzleq(("sweep " + flags).split(" "))
                .expect(0)
                .outFile()
                .toString();
    }

    /** The baseline runs on the Python that {@code -Dpython} names, which needs NumPy and SciPy. */
    static void donuts(BenchmarkCluster cluster) throws Exception {
        String jobs =
                generateSweep(cluster, "--kind donut --size 128 --density 0.59 --open 1 --detail --count " + MAPS);
        List<String> sciPyCommand =
                List.of(System.getProperty("python", "python3"), "-c", SCIPY, "" + MAPS / SCIPY_MAPS_DIVISOR);
        double[] millis = BenchmarkCluster.measureMedians(
                "ms",
                List.of(
                        CommandLineScenarios.timed(
                                cluster, "solve, one thread", "puzzleq solve --threads 1 " + jobs, 0),
                        Map.entry(
                                "NumPy and SciPy, from a twentieth",
                                () -> 1000
                                        * SCIPY_MAPS_DIVISOR
                                        * Double.parseDouble(cluster.sandbox
                                                .start(sciPyCommand)
                                                .expect(0)
                                                .out())),
                        Map.entry("one pinned worker", () -> 1000 * timeOnPinnedWorkers(cluster, jobs, 1)),
                        Map.entry("two pinned workers", () -> 1000 * timeOnPinnedWorkers(cluster, jobs, 2))));
        BenchmarkCluster.printRatio("solve against NumPy and SciPy", millis[1] / millis[0]);
        BenchmarkCluster.printRatio("time through Kafka against solve", millis[2] / millis[0]);
        BenchmarkCluster.printRatio("two workers against one", millis[2] / millis[3]);
    }

    private static double timeOnPinnedWorkers(BenchmarkCluster cluster, String jobs, int workers) throws Exception {
        return ThroughputScenarios.timeOnPinnedWorkers(
                cluster,
                generateSweep(cluster, "--kind donut --size 128 --density 0.59 --open 1 --detail --count 50000"),
                jobs,
                workers);
    }

    static void lightsOut(BenchmarkCluster cluster) throws Exception {
        int boards = 40_000_000;
        String jobs = generateSweep(cluster, "--kind lights-out --size 10 --count " + boards);
        BenchmarkCluster.Measurement solve = CommandLineScenarios.timed(
                        cluster, "", "puzzleq solve --threads 1 " + jobs, 0)
                .getValue();
        cluster.submit(cluster.generateSmallJobs(ThroughputScenarios.SMALL_JOBS));
        double[] rates = BenchmarkCluster.measureMedians(
                "boards/s",
                List.of(
                        Map.entry("a sweep", () -> boards * 1000.0 / solve.run()),
                        Map.entry("single jobs", () -> ThroughputScenarios.rateOfOneWorkerThread(cluster))));
        BenchmarkCluster.printRatio("a sweep against single jobs", rates[0] / rates[1]);
    }

    /** The parts are solved on one thread, so their elapsed time equals their CPU time. */
    static void oneSearch(BenchmarkCluster cluster) throws Exception {
        cluster.sandbox.write("79", BenchmarkCluster.allOnJob(79, 3_600_000));
        double[] millis = BenchmarkCluster.measureMedians(
                "ms",
                List.of(
                        timedProof(cluster, "all-on 79x79, one thread", "puzzleq solve --threads 1 79"),
                        timedProof(cluster, "two threads", "puzzleq solve --threads 2 79")));
        BenchmarkCluster.printRatio("two threads against one", millis[0] / millis[1]);

        String plane = cluster.generate("--kind lights-out --solvable --size 129 --time-limit-ms 3600000");
        millis = BenchmarkCluster.measureMedians(
                "ms",
                List.of(
                        timedProof(
                                cluster, "a random 129x129, by parity classes", "puzzleq solve --threads 1 " + plane),
                        timedProof(
                                cluster,
                                "in 16 parts",
                                "puzzleq split --parts 16 " + plane + " | puzzleq solve --threads 1 | puzzleq merge")));
        BenchmarkCluster.printRatio("16 parts against the whole", millis[1] / millis[0]);

        // A whole torus takes minutes, so only a 64th is solved. Every 64th of 1,024 parts together cover the same
        // search as the first of 64 parts.
        String torus = cluster.generate("--kind lights-out --solvable --size 31 --wrap both --time-limit-ms 3600000");
        millis = BenchmarkCluster.measureMedians(
                "ms",
                List.of(
                        CommandLineScenarios.timed(
                                cluster,
                                "a 64th of a 31x31 torus, by the transform",
                                "puzzleq split --parts 64 " + torus + " | sed -n 1p | puzzleq solve --threads 1",
                                0),
                        CommandLineScenarios.timed(
                                cluster,
                                "in 16 parts",
                                "puzzleq split --parts 1024 " + torus
                                        + " | awk 'NR % 64 == 1' | puzzleq solve --threads 1",
                                0)));
        BenchmarkCluster.printRatio("16 parts against the whole", millis[1] / millis[0]);
    }

    private static Map.Entry<String, BenchmarkCluster.Measurement> timedProof(
            BenchmarkCluster cluster, String name, String script) {
        return CommandLineScenarios.timed(cluster, name, script + " | grep -q '\"optimal\":true'", 0);
    }
}
