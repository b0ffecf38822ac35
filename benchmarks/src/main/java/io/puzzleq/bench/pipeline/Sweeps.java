package io.puzzleq.bench.pipeline;

import java.util.List;
import java.util.Map;

/** Work that is one job to its user: a sweep, or a hard search. */
final class Sweeps {
    private static final int MAPS = Integer.getInteger("maps", 320_000);
    private static final int RIVALS_SHARE = 20;
    private static final String SCIPY = """
import sys, time, numpy
from scipy import ndimage
random, labels, start = numpy.random.default_rng(1), numpy.empty((128, 128), numpy.int32), time.perf_counter()
for _ in range(int(sys.argv[1])):
    ndimage.label(random.random((128, 128), numpy.float32) < 0.59, output=labels)
print(time.perf_counter() - start)
""";

    private Sweeps() {}

    private static String sweep(Rig rig, String flags) throws Exception {
        return rig.sandbox
                .puzzleq(("sweep " + flags).split(" "))
                .expect(0)
                .outFile()
                .toString();
    }

    /** The rival runs on {@code -Dpython}, which needs NumPy and SciPy. */
    static void donuts(Rig rig) throws Exception {
        String jobs = sweep(rig, "--kind donut --size 128 --density 0.59 --open 1 --detail --count " + MAPS);
        List<String> rival = List.of(System.getProperty("python", "python3"), "-c", SCIPY, "" + MAPS / RIVALS_SHARE);
        double[] millis = Rig.medians(
                "ms",
                List.of(
                        Commands.timed(rig, "solve, one thread", "puzzleq solve --threads 1 " + jobs, 0),
                        Map.entry(
                                "NumPy and SciPy, from a twentieth",
                                () -> 1000
                                        * RIVALS_SHARE
                                        * Double.parseDouble(rig.sandbox
                                                .start(rival)
                                                .expect(0)
                                                .out())),
                        Map.entry("one pinned worker", () -> 1000 * pinned(rig, jobs, 1)),
                        Map.entry("two pinned workers", () -> 1000 * pinned(rig, jobs, 2))));
        Rig.ratio("solve against NumPy and SciPy", millis[1] / millis[0]);
        Rig.ratio("time through Kafka against solve", millis[2] / millis[0]);
        Rig.ratio("two workers against one", millis[2] / millis[3]);
    }

    private static double pinned(Rig rig, String jobs, int workers) throws Exception {
        return Throughput.pinned(
                rig,
                sweep(rig, "--kind donut --size 128 --density 0.59 --open 1 --detail --count 50000"),
                jobs,
                workers);
    }

    static void lightsOut(Rig rig) throws Exception {
        int boards = 40_000_000;
        String jobs = sweep(rig, "--kind lights-out --size 10 --count " + boards);
        Rig.Trial solve =
                Commands.timed(rig, "", "puzzleq solve --threads 1 " + jobs, 0).getValue();
        rig.submit(rig.smallJobs(Throughput.SMALL_JOBS));
        double[] rates = Rig.medians(
                "boards/s",
                List.of(
                        Map.entry("a sweep", () -> boards * 1000.0 / solve.run()),
                        Map.entry("single jobs", () -> Throughput.oneWorkerThread(rig))));
        Rig.ratio("a sweep against single jobs", rates[0] / rates[1]);
    }

    /** Parts run on one thread, so their time is their CPU time. */
    static void oneSearch(Rig rig) throws Exception {
        rig.sandbox.write("79", Rig.allOn(79, 3_600_000));
        double[] millis = Rig.medians(
                "ms",
                List.of(
                        proof(rig, "all-on 79x79, one thread", "puzzleq solve --threads 1 79"),
                        proof(rig, "two threads", "puzzleq solve --threads 2 79")));
        Rig.ratio("two threads against one", millis[0] / millis[1]);

        String plane = rig.generate("--kind lights-out --solvable --size 129 --time-limit-ms 3600000");
        millis = Rig.medians(
                "ms",
                List.of(
                        proof(rig, "a random 129x129, by parity classes", "puzzleq solve --threads 1 " + plane),
                        proof(
                                rig,
                                "in 16 parts",
                                "puzzleq split --parts 16 " + plane + " | puzzleq solve --threads 1 | puzzleq merge")));
        Rig.ratio("16 parts against the whole", millis[1] / millis[0]);

        // A whole torus takes minutes. Every 64th of 1,024 parts together make the first of 64.
        String torus = rig.generate("--kind lights-out --solvable --size 31 --wrap both --time-limit-ms 3600000");
        millis = Rig.medians(
                "ms",
                List.of(
                        Commands.timed(
                                rig,
                                "a 64th of a 31x31 torus, by the transform",
                                "puzzleq split --parts 64 " + torus + " | sed -n 1p | puzzleq solve --threads 1",
                                0),
                        Commands.timed(
                                rig,
                                "in 16 parts",
                                "puzzleq split --parts 1024 " + torus
                                        + " | awk 'NR % 64 == 1' | puzzleq solve --threads 1",
                                0)));
        Rig.ratio("16 parts against the whole", millis[1] / millis[0]);
    }

    private static Map.Entry<String, Rig.Trial> proof(Rig rig, String name, String script) {
        return Commands.timed(rig, name, script + " | grep -q '\"optimal\":true'", 0);
    }
}
