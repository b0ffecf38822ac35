package io.puzzleq.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.EventChecker;
import io.puzzleq.e2e.support.ExactlyOnceChecker;
import io.puzzleq.e2e.support.JobFeeder;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.WorkerFleet;
import io.puzzleq.e2e.support.Workload;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.store.BatchException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.apache.kafka.common.KafkaException;

/**
 * Runs several batches through real processes while it injects faults, and then checks that each job has one result.
 * Jobs are released to the submits in steps, so that every fault meets unfinished work.
 */
final class FaultRound {
    enum Fault {
        KILL_WORKER,
        PAUSE_WORKER,
        DISCONNECT_WORKER,
        REPLACE_WORKER,
        KILL_SUBMIT,
        SECOND_SUBMIT,
        KILL_BROKER,
        CRASHING_JOB,
        CANCEL
    }

    /** The faults that depend on how Kafka is run. */
    interface BrokerFaults {
        /** Kills a broker. The implementation may restart it, or rely on the other brokers. */
        void killBroker() throws Exception;

        default KafkaProxy proxy() {
            throw new UnsupportedOperationException("there is no proxy");
        }
    }

    private static final int LONGER_THAN_SESSION_MILLIS = WorkerFleet.SESSION_MILLIS + 2000;

    private final Sandbox sandbox;
    private final BrokerFaults brokerFaults;
    private final Random random;
    private final List<Fault> faults;
    private final Map<JobFeeder, List<ChildProcess>> submits = new LinkedHashMap<>();
    private final Map<String, Workload> workloads = new HashMap<>();
    private WorkerFleet fleet;
    private BatchService batches;
    private boolean cancelled;
    private boolean hasLongSearches;

    FaultRound(Sandbox sandbox, long seed, long jobs, int batchCount, List<Fault> faults, BrokerFaults brokerFaults)
            throws IOException {
        this.sandbox = sandbox;
        this.faults = faults;
        this.brokerFaults = brokerFaults;
        random = new Random(seed);
        // Slow jobs keep each step's jobs unfinished for a while. Before a cancel they are more frequent, so that some
        // are still waiting.
        int slowEvery = faults.contains(Fault.CANCEL) ? 8000 : (int) (jobs / batchCount / (faults.size() + 1) / 2);
        for (int number = 0; number < batchCount; number++) {
            Workload workload = new Workload(seed * 100 + number, slowEvery);
            submits.put(new JobFeeder("round-" + number, workload, (jobs + number) / batchCount), new ArrayList<>());
            workloads.put("round-" + number, workload);
        }
        sandbox.env("PUZZLEQ_COMMAND_CONFIG", sandbox.write("short.properties", WorkerFleet.SHORT_TIMEOUTS));
    }

    FaultRound withLongSearches() {
        hasLongSearches = true;
        return this;
    }

    /** Returns each batch's final status, after {@link ExactlyOnceChecker} has checked the topics. */
    List<BatchStatus> run() throws Exception {
        try (ClusterConnection cluster = ClusterConnection.connect(sandbox.settings());
                BatchService opened = new BatchService(cluster)) {
            batches = opened;
            LongSearches longSearches = hasLongSearches ? new LongSearches(sandbox, batches) : null;
            fleet = new WorkerFleet(sandbox);
            for (Fault fault : faults) {
                long finished = releaseJobsAndAwaitSome();
                // This happens when reading the status took several seconds.
                boolean allFinished = finished == released();
                finished = allFinished ? releaseJobsAndAwaitSome() : finished;
                assertThat(finished)
                        .as("a fault counts only while jobs are unfinished")
                        .isLessThan(released());
                System.out.printf(
                        Locale.ROOT, "%s with %,d of %,d released jobs finished%n", fault, finished, released());
                if (!allFinished) {
                    releaseJobs();
                }
                if (longSearches != null) {
                    longSearches.keepOneRunning();
                }
                inject(fault);
            }
            submits.keySet().forEach(feeder -> feeder.released = feeder.total);
            List<BatchStatus> last =
                    await(now -> now.stream().allMatch(status -> status.state().isFinal()));
            assertThat(last)
                    .extracting(BatchStatus::state)
                    .containsOnly(cancelled ? BatchStatus.State.CANCELLED : BatchStatus.State.DONE);
            ExactlyOnceChecker checker = new ExactlyOnceChecker(fleet.crashedAttempts);
            if (longSearches != null) {
                longSearches.awaitEndAndExpectResults(checker);
            }
            workloads.keySet().forEach(batch -> EventChecker.check(sandbox, batches.status(batch)));
            fleet.stop();
            workloads.forEach((batch, workload) -> checker.expect(workload, batches.status(batch)));
            checker.checkTopics(sandbox);
            return last;
        }
    }

    /** Releases one step. There are two steps for each fault, and two more for after the last one. */
    private void releaseJobs() {
        submits.keySet().forEach(feeder -> feeder.released += feeder.total / (faults.size() + 1) / 2);
    }

    /**
     * Releases more jobs, and waits until some of them are finished. Returns the number of finished jobs, normally
     * while slow ones are still being searched.
     */
    private long releaseJobsAndAwaitSome() throws Exception {
        long before = released();
        releaseJobs();
        long target = before + 1 + random.nextLong((released() - before) / 2);
        return finished(await(now -> finished(now) >= target));
    }

    private long released() {
        return submits.keySet().stream().mapToLong(feeder -> feeder.released).sum();
    }

    static long finished(List<BatchStatus> statuses) {
        return statuses.stream().mapToLong(BatchStatus::finished).sum();
    }

    private List<BatchStatus> await(Predicate<List<BatchStatus>> condition) throws Exception {
        long deadline = System.nanoTime() + PlainKafka.TIMEOUT.multipliedBy(2).toNanos();
        while (true) {
            fleet.checkAlive();
            List<BatchStatus> statuses = new ArrayList<>();
            for (var entry : submits.entrySet()) {
                BatchStatus status = statusIfKnown(entry.getKey().batch);
                entry.getValue().removeIf(submit -> !submit.isAlive());
                if (entry.getValue().isEmpty() && (status == null || status.state() == BatchStatus.State.SUBMITTING)) {
                    startSubmit(entry.getKey()); // A user would also repeat a submit that ended early.
                }
                statuses.add(status);
            }
            if (!statuses.contains(null) && condition.test(statuses)) {
                return statuses;
            }
            assertThat(deadline - System.nanoTime())
                    .as("time left, at %s", statuses)
                    .isPositive();
            Thread.sleep(100);
        }
    }

    private BatchStatus statusIfKnown(String batch) {
        try {
            return batches.status(batch);
        } catch (BatchException | KafkaException notYet) {
            return null;
        }
    }

    private void inject(Fault fault) throws Exception {
        int slot = random.nextInt(WorkerFleet.SIZE);
        JobFeeder feeder = List.copyOf(submits.keySet()).get(random.nextInt(submits.size()));
        switch (fault) {
            case KILL_WORKER -> fleet.kill(slot, batches.workers());
            case PAUSE_WORKER -> {
                fleet.get(slot).signal("STOP");
                Thread.sleep(LONGER_THAN_SESSION_MILLIS);
                fleet.get(slot).signal("CONT");
            }
            case DISCONNECT_WORKER -> {
                fleet.get(slot);
                int millis = random.nextInt(3) == 0 ? 1000 : LONGER_THAN_SESSION_MILLIS;
                brokerFaults.proxy().disconnect(WorkerFleet.clientId(slot), millis, random.nextBoolean());
            }
            case REPLACE_WORKER -> fleet.replaceGracefully(slot);
            case KILL_SUBMIT -> submits.get(feeder).forEach(ChildProcess::close);
            case SECOND_SUBMIT -> {
                ChildProcess second = startSubmit(feeder);
                PlainKafka.until(() -> !second.out().isEmpty() || !second.isAlive());
            }
            case KILL_BROKER -> brokerFaults.killBroker();
            case CRASHING_JOB -> killEachWorkerThatRunsOneJob();
            case CANCEL -> {
                cancelled = true;
                // The last job is held back, so that the submit can't finish before the cancel.
                submits.keySet().forEach(each -> each.released = each.total - 1);
                submits.keySet().forEach(each -> batches.cancel(each.batch));
            }
        }
    }

    private void killEachWorkerThatRunsOneJob() throws Exception {
        BatchJobKey crashingJob = new BatchJobKey("crashing-" + workloads.size(), 3);
        Workload workload = new Workload(random.nextInt(), 20, crashingJob.index());
        workloads.put(crashingJob.batch(), workload);
        byte[] jobs = workload.jobs(20).getBytes(UTF_8);
        batches.submit(
                crashingJob.batch(),
                JobReaders.open("-", new ByteArrayInputStream(jobs), ReadOptions.NONE),
                BatchListener.NONE);

        PlainKafka.until(() -> {
            List<WorkerAnnouncement> workers = batches.workers();
            for (int slot = 0; slot < WorkerFleet.SIZE; slot++) {
                String id = fleet.id(slot);
                if (workers.stream()
                        .filter(worker -> worker.profile().id().equals(id))
                        // The attempt that only writes the failed result has no progress, and is spared.
                        .anyMatch(worker -> worker.running().stream()
                                .filter(job -> job.progress() != null)
                                .anyMatch(job -> crashingJob.equals(new BatchJobKey(job.batch(), job.index()))))) {
                    fleet.kill(slot, workers);
                }
            }
            return batches.status(crashingJob.batch()).failed() == 1;
        });
        PlainKafka.until(() -> batches.status(crashingJob.batch()).state().isFinal());
    }

    private ChildProcess startSubmit(JobFeeder feeder) throws IOException {
        Priority priority = List.of(Priority.NORMAL, Priority.HIGH, Priority.LOW)
                .get(List.copyOf(submits.keySet()).indexOf(feeder) % 3);
        ChildProcess submit =
                feeder.feed(sandbox.puzzleq("submit", "--batch", feeder.batch, "--priority", priority.toString()));
        submits.get(feeder).add(submit);
        return submit;
    }
}
