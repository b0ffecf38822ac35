package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.admin.TransactionListing;

/** Measures how many jobs a second workers solve, and how that grows with more workers and threads. */
final class ThroughputScenarios {
    static final int SMALL_JOBS = Integer.getInteger("jobs", 5_000_000);

    private ThroughputScenarios() {}

    private interface ProcessStarter {
        ChildProcess start() throws IOException;
    }

    /**
     * The worker and each baseline are new processes that read the same topic, timed from their first commit to their
     * last.
     */
    static void smallJobs(BenchmarkCluster cluster) throws Exception {
        cluster.submit(cluster.generateSmallJobs(SMALL_JOBS));
        String classPath = System.getProperty("java.class.path");
        String servers = cluster.sandbox.settings().bootstrapServers();
        cluster.sandbox.env("JAVA_OPTS", workerJvmFlags(cluster));
        double[] rates = BenchmarkCluster.measureMedians(
                "jobs/s",
                List.of(
                        Map.entry("worker", () -> rateOfOneWorkerThread(cluster)),
                        Map.entry(
                                "Kafka Streams",
                                () -> measureRate(
                                        cluster,
                                        BaselineWorkers.GROUP,
                                        () -> cluster.sandbox.java(
                                                classPath, BaselineWorkers.class.getName(), "streams", servers))),
                        Map.entry(
                                "copy",
                                () -> measureRate(
                                        cluster,
                                        BaselineWorkers.GROUP,
                                        () -> cluster.sandbox.java(
                                                classPath, BaselineWorkers.class.getName(), "copy", servers)))));
        BenchmarkCluster.printRatio("worker against Kafka Streams", rates[0] / rates[1]);
    }

    /** Returns the -XX flags that the launcher gives a worker, so that the baselines can run with them too. */
    private static String workerJvmFlags(BenchmarkCluster cluster) throws Exception {
        String printed = CommandLineScenarios.shell(cluster, "JAVA_OPTS=-XX:+PrintVMOptions puzzleq worker --help")
                .expect(0)
                .out();
        // The class-data archive fits only the launcher's own class path.
        String flags = Pattern.compile("VM option '(?!\\+PrintVMOptions|SharedArchiveFile)(.+)'")
                .matcher(printed)
                .results()
                .map(option -> "-XX:" + option.group(1))
                .collect(Collectors.joining(" "));
        System.out.println("JVM flags: " + flags);
        return flags;
    }

    static double rateOfOneWorkerThread(BenchmarkCluster cluster) throws Exception {
        return measureRate(
                cluster,
                cluster.connection.topics().fastGroup(),
                () -> cluster.sandbox.puzzleq("worker", "--threads", "1"));
    }

    private static double measureRate(BenchmarkCluster cluster, String group, ProcessStarter starter) throws Exception {
        String jobs = cluster.connection.topics().jobs();
        long start = 0;
        long firstCommitted = 0;
        long committed = 0;
        double seconds;
        try (ChildProcess process = starter.start()) {
            while (committed < SMALL_JOBS) { // The offsets include transaction markers, which are under 0.1 %.
                Thread.sleep(200);
                committed = cluster.connection.committedOffsets(group, jobs).stream()
                        .mapToLong(Long::longValue)
                        .sum();
                if (firstCommitted == 0) {
                    firstCommitted = committed;
                    start = System.nanoTime();
                }
                if (!process.isAlive()) {
                    throw new IllegalStateException(process.err());
                }
            }
            seconds = BenchmarkCluster.secondsSince(start);
            process.signal("TERM").exit();
        }
        try (Admin admin = Admin.create(cluster.sandbox.plainClient())) {
            if (cluster.connection.hasMembers(group)) {
                admin.removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                        .all()
                        .get();
            }
            for (TransactionListing open : admin.listTransactions().all().get()) {
                admin.fenceProducers(List.of(open.transactionalId())).all().get();
            }
        }
        // A worker would restore a deleted group from its copies of the offsets, so the group is rewound.
        cluster.connection.setOffsets(
                group,
                cluster.connection.partitions(jobs).stream()
                        .collect(Collectors.toMap(partition -> partition, partition -> 0L)));
        if (committed == firstCommitted) {
            throw new IllegalStateException("every job was done at the first commit, so there is nothing to time");
        }
        cluster.truncate(cluster.connection.topics().results());
        return (committed - firstCommitted) / seconds;
    }

    /** Random 32x32 boards have 2^20 solutions to compare, and 62x62 boards have 2^24. */
    static void cores(BenchmarkCluster cluster) throws Exception {
        int count = 960;
        String jobs = cluster.generate(
                "--kind lights-out --size " + System.getProperty("size", "62x62") + " --solvable --count " + count);
        double[] rates = BenchmarkCluster.measureMedians(
                "jobs/s",
                List.of(
                        Map.entry("one pinned worker", () -> count / timeOnPinnedWorkers(cluster, jobs, jobs, 1)),
                        Map.entry("two pinned workers", () -> count / timeOnPinnedWorkers(cluster, jobs, jobs, 2))));
        BenchmarkCluster.printRatio("two against one", rates[1] / rates[0]);
    }

    static double timeOnPinnedWorkers(BenchmarkCluster cluster, String warmUp, String jobs, int workers)
            throws Exception {
        List<ChildProcess> started = new ArrayList<>();
        for (int core = 0; core < workers; core++) {
            started.add(cluster.sandbox.start(
                    List.of("taskset", "-c", Integer.toString(core), Sandbox.launcher(), "worker", "--threads", "1")));
        }
        cluster.awaitWorkers(workers);
        cluster.awaitOk(cluster.submit(warmUp));
        return timeThenStop(cluster, jobs, started);
    }

    static void slowJobs(BenchmarkCluster cluster) throws Exception {
        String jobs = cluster.sandbox.write(
                "slow.jsonl", BenchmarkCluster.slowJob(2000).repeat(96));
        double[] seconds = BenchmarkCluster.measureMedians(
                "s",
                List.of(
                        Map.entry("1 thread", () -> timeWithThreads(cluster, jobs, 1)),
                        Map.entry("8 threads", () -> timeWithThreads(cluster, jobs, 8))));
        BenchmarkCluster.printRatio("8 threads against 1", seconds[0] / seconds[1]);
    }

    private static double timeWithThreads(BenchmarkCluster cluster, String jobs, int threads) throws Exception {
        ChildProcess worker = cluster.sandbox.worker("--threads", Integer.toString(threads));
        cluster.awaitWorkers(1);
        return timeThenStop(cluster, jobs, List.of(worker));
    }

    private static double timeThenStop(BenchmarkCluster cluster, String jobs, List<ChildProcess> workers)
            throws Exception {
        long start = System.nanoTime();
        cluster.awaitOk(cluster.submit(jobs));
        double seconds = BenchmarkCluster.secondsSince(start);
        for (ChildProcess worker : workers) {
            worker.signal("TERM").exit();
        }
        return seconds;
    }
}
