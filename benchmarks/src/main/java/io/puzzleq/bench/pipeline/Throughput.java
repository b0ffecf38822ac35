package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.admin.TransactionListing;

/** How fast workers go, and how that grows with more of them. */
final class Throughput {
    static final int SMALL_JOBS = Integer.getInteger("jobs", 5_000_000);

    /** What the launcher gives a worker, so that the rivals have it too. */
    private static final String LAUNCHERS_CHOICE = "-XX:+UseParallelGC -XX:GCTimeRatio=9 -XX:+UseTransparentHugePages"
            + " -XX:MaxInlineLevel=6 -XX:FreqInlineSize=120 -XX:InlineSmallCode=1000"
            + " -XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=6000 -XX:Tier4CompileThreshold=150000";

    private Throughput() {}

    private interface Starter {
        ChildProcess start() throws IOException;
    }

    /** Each contender is a fresh process that reads the same topic, timed from its first commit to its last. */
    static void smallJobs(Rig rig) throws Exception {
        rig.submit(rig.smallJobs(SMALL_JOBS));
        String classPath = System.getProperty("java.class.path");
        String servers = rig.sandbox.settings().bootstrapServers();
        rig.sandbox.env("JAVA_OPTS", LAUNCHERS_CHOICE);
        double[] rates = Rig.medians(
                "jobs/s",
                List.of(
                        Map.entry("worker", () -> oneWorkerThread(rig)),
                        Map.entry(
                                "Kafka Streams",
                                () -> drain(
                                        rig,
                                        Rivals.GROUP,
                                        () -> rig.sandbox.java(classPath, Rivals.class.getName(), "streams", servers))),
                        Map.entry(
                                "copy",
                                () -> drain(
                                        rig,
                                        Rivals.GROUP,
                                        () -> rig.sandbox.java(classPath, Rivals.class.getName(), "copy", servers)))));
        Rig.ratio("worker against Kafka Streams", rates[0] / rates[1]);
    }

    static double oneWorkerThread(Rig rig) throws Exception {
        return drain(rig, rig.cluster.topics().fastGroup(), () -> rig.sandbox.puzzleq("worker", "--threads", "1"));
    }

    private static double drain(Rig rig, String group, Starter contender) throws Exception {
        String jobs = rig.cluster.topics().jobs();
        long start = 0;
        long first = 0;
        long done = 0;
        double seconds;
        try (ChildProcess process = contender.start()) {
            while (done < SMALL_JOBS) { // offsets count a few transaction markers too: under 0.1 %
                Thread.sleep(200);
                done = rig.cluster.committedOffsets(group, jobs).stream()
                        .mapToLong(Long::longValue)
                        .sum();
                if (first == 0) {
                    first = done;
                    start = System.nanoTime();
                }
                if (!process.isAlive()) {
                    throw new IllegalStateException(process.err());
                }
            }
            seconds = Rig.secondsSince(start);
            process.signal("TERM").exit();
        }
        try (Admin admin = Admin.create(rig.sandbox.plainClient())) {
            if (rig.cluster.hasMembers(group)) {
                admin.removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                        .all()
                        .get();
            }
            for (TransactionListing open : admin.listTransactions().all().get()) {
                admin.fenceProducers(List.of(open.transactionalId())).all().get();
            }
            admin.deleteConsumerGroups(List.of(group)).all().get();
        }
        rig.truncate(rig.cluster.topics().results());
        return (done - first) / seconds;
    }

    /** Random 32x32 boards have 2^20 solutions to weigh, and 62x62 boards 2^24. */
    static void cores(Rig rig) throws Exception {
        int count = 960;
        String jobs = rig.generate(
                "--kind lights-out --size " + System.getProperty("size", "62x62") + " --solvable --count " + count);
        double[] rates = Rig.medians(
                "jobs/s",
                List.of(
                        Map.entry("one pinned worker", () -> count / pinned(rig, jobs, jobs, 1)),
                        Map.entry("two pinned workers", () -> count / pinned(rig, jobs, jobs, 2))));
        Rig.ratio("two against one", rates[1] / rates[0]);
    }

    static double pinned(Rig rig, String warmUp, String jobs, int workers) throws Exception {
        List<ChildProcess> started = new ArrayList<>();
        for (int core = 0; core < workers; core++) {
            started.add(rig.sandbox.start(
                    List.of("taskset", "-c", Integer.toString(core), Sandbox.launcher(), "worker", "--threads", "1")));
        }
        rig.awaitWorkers(workers);
        rig.awaitOk(rig.submit(warmUp));
        return timeThenStop(rig, jobs, started);
    }

    static void slowJobs(Rig rig) throws Exception {
        String jobs = rig.sandbox.write("slow.jsonl", Rig.slowJob(2000).repeat(96));
        double[] seconds = Rig.medians(
                "s",
                List.of(
                        Map.entry("1 thread", () -> withThreads(rig, jobs, 1)),
                        Map.entry("8 threads", () -> withThreads(rig, jobs, 8))));
        Rig.ratio("8 threads against 1", seconds[0] / seconds[1]);
    }

    private static double withThreads(Rig rig, String jobs, int threads) throws Exception {
        ChildProcess worker = rig.sandbox.worker("--threads", Integer.toString(threads));
        rig.awaitWorkers(1);
        return timeThenStop(rig, jobs, List.of(worker));
    }

    private static double timeThenStop(Rig rig, String jobs, List<ChildProcess> workers) throws Exception {
        long start = System.nanoTime();
        rig.awaitOk(rig.submit(jobs));
        double seconds = Rig.secondsSince(start);
        for (ChildProcess worker : workers) {
            worker.signal("TERM").exit();
        }
        return seconds;
    }
}
