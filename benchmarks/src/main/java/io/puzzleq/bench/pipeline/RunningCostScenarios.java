package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.kafka.topic.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Measures what a deployment costs to keep: its idle time, its disk, and its workers' memory. It needs Linux. */
final class RunningCostScenarios {
    private static final int SMALL_JOBS = 1_000_000;
    private static final Duration IDLE_PERIOD = Duration.ofSeconds(30);

    private RunningCostScenarios() {}

    /** The compiler still works in the first periods, so each is printed. */
    static void idle(BenchmarkCluster cluster) throws Exception {
        ChildProcess worker = cluster.sandbox.worker();
        cluster.sandbox
                .puzzleq("submit", "--wait", cluster.generateSmallJobs(100))
                .expect(0);
        for (int period = 0; period < 6; period++) {
            Duration brokerBefore = cpuTime(cluster.broker);
            Duration workerBefore = cpuTime(worker);
            Thread.sleep(IDLE_PERIOD.toMillis());
            System.out.printf(
                    Locale.ROOT,
                    "from %d s: broker %.1f %%, worker %.1f %% of one core%n",
                    period * IDLE_PERIOD.toSeconds(),
                    100.0 * cpuTime(cluster.broker).minus(brokerBefore).toMillis() / IDLE_PERIOD.toMillis(),
                    100.0 * cpuTime(worker).minus(workerBefore).toMillis() / IDLE_PERIOD.toMillis());
        }
    }

    private static Duration cpuTime(ChildProcess process) {
        return ProcessHandle.of(process.pid())
                .flatMap(it -> it.info().totalCpuDuration())
                .orElseThrow();
    }

    /** Counts all that the broker adds to its logs, in every topic. */
    static void disk(BenchmarkCluster cluster) throws Exception {
        String jobs = cluster.generateSmallJobs(SMALL_JOBS);
        cluster.sandbox.worker();
        cluster.timeBatch(jobs);
        for (Compression compression : Compression.values()) {
            cluster.sandbox
                    .puzzleq("setup", "--compression", compression.toString())
                    .expect(0);
            long before = logBytes(cluster);
            double seconds = cluster.timeBatch(jobs);
            System.out.printf(
                    Locale.ROOT,
                    "%s: %.1f bytes for a job and its result; %.1f s for the batch%n",
                    compression,
                    (double) (logBytes(cluster) - before) / SMALL_JOBS,
                    seconds);
        }
    }

    static void flush(BenchmarkCluster cluster) throws Exception {
        String jobs = cluster.generateSmallJobs(SMALL_JOBS);
        cluster.sandbox.worker();
        cluster.timeBatch(jobs);
        double[] seconds = BenchmarkCluster.measureMedians(
                "s",
                List.of(
                        Map.entry("with no flush", () -> timeBatch(cluster, false, jobs)),
                        Map.entry("with a flush", () -> timeBatch(cluster, true, jobs))));
        BenchmarkCluster.printRatio("with against without", seconds[1] / seconds[0]);
    }

    private static double timeBatch(BenchmarkCluster cluster, boolean flushes, String jobs) throws Exception {
        cluster.setFlushes(flushes);
        // This batch pays for writing out what an earlier one has left in memory.
        cluster.timeBatch(cluster.generateSmallJobs(100_000));
        return cluster.timeBatch(jobs);
    }

    private static long logBytes(BenchmarkCluster cluster) throws IOException {
        try (Stream<Path> files = Files.walk(cluster.sandbox.path("broker"))) {
            return files.filter(file -> file.toString().endsWith(".log"))
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    /** The jobs are blank maps. They are all submitted before the worker starts, so that its fetches are full. */
    static void compressibleJobs(BenchmarkCluster cluster) throws Exception {
        cluster.sandbox.puzzleq("setup", "--compression", "zstd").expect(0);
        for (Map.Entry<Integer, Integer> sideAndCount : List.of(Map.entry(2000, 3000), Map.entry(10_000, 120))) {
            String jobs = cluster.generate(
                    "--kind donut --density 0 --size " + sideAndCount.getKey() + " --count " + sideAndCount.getValue());
            long before = logBytes(cluster);
            String batch = cluster.submit(jobs);
            double ratio = (double) Files.size(Path.of(jobs)) / (logBytes(cluster) - before);
            Files.delete(Path.of(jobs));
            long start = System.nanoTime();
            ChildProcess worker = cluster.sandbox.env("JAVA_OPTS", "-Xmx256m").worker();
            cluster.awaitOk(batch);
            System.out.printf(
                    Locale.ROOT,
                    "%,d maps of side %,d, compressed %,.0f times: %.1f s, %s%n",
                    sideAndCount.getValue(),
                    sideAndCount.getKey(),
                    ratio,
                    BenchmarkCluster.secondsSince(start),
                    peakResidentMemory(worker));
            if (worker.signal("TERM").expect(0).err().contains("OutOfMemoryError")) {
                throw new IllegalStateException("the worker ran out of memory:\n" + worker.err());
            }
        }
    }

    private static String peakResidentMemory(ChildProcess process) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .findAny()
                .orElseThrow()
                .replaceAll("\\s+", " ");
    }
}
