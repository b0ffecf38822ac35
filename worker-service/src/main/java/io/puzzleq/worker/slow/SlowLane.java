package io.puzzleq.worker.slow;

import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.record.SubscriptionData;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.worker.lane.AttemptLimit;
import io.puzzleq.worker.lane.ForwardedJob;
import io.puzzleq.worker.lane.Lane;
import io.puzzleq.worker.lane.LaneClients;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.lane.TransactionalWriter;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.ResultRecords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Solves long jobs on a pool of threads, outside any transaction, and commits each result as it comes. A worker has one
 * slow lane with one consumer. Jobs that would have to wait here are handed over to workers that have room.
 */
public final class SlowLane extends Lane<SlowLaneState> {
    /** How often it polls while searches run. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(10);

    private static final int POLLS_PER_STEP = 256;

    /** A cancelled job of up to this size is answered at once, unless it may have a checkpoint. */
    private static final int SMALL_RECORD_BYTES = 256 << 10;

    private static final long REPORT_LIFETIME_NANOS = 2_000_000_000;

    /** This lane's part of the worker's announcement. */
    public record Report(
            int waiting, List<WorkerAnnouncement.RunningJob> running, List<WorkerAnnouncement.Inbox> inboxes) {}

    private final SlowJobRunner runner;
    private final SlowJobBalancer handOver;
    private final ResultEncoder encoder = new ResultEncoder();
    private long chargedAt;
    private volatile long reportedAt;
    private volatile Report report = new Report(0, List.of(), List.of());

    public SlowLane(LaneContext context, BooleanSupplier fastLaneIsBusy) {
        this(
                context,
                fastLaneIsBusy,
                IntStream.range(0, context.deployment().queues())
                        .mapToObj(context.topics()::slowJobs)
                        .toList());
    }

    private SlowLane(LaneContext context, BooleanSupplier fastLaneIsBusy, List<String> topics) {
        super(
                context,
                new LaneClients.Config(
                        context.topics().slowGroup(),
                        topics,
                        context.topics().workerTransactionalId(context.worker(), "slow"),
                        true),
                new SlowLaneState(context.worker(), context.threads(), topics, context.time()));
        runner = new SlowJobRunner(context, fastLaneIsBusy);
        handOver = new SlowJobBalancer(
                state, context.threads(), Runtime.getRuntime().maxMemory(), context.time());
        chargedAt = context.time().nanos();
        reportedAt = chargedAt;
    }

    /** Any thread may call this. A lane that is failing or blocked asks for no jobs. */
    public Report report() {
        Report last = report;
        boolean current = context.time().nanos() - reportedAt < REPORT_LIFETIME_NANOS && !clients.backoff.isStuck();
        return current ? last : new Report(last.waiting, last.running, List.of());
    }

    @Override
    public SubscriptionData subscriptionData() {
        return new SubscriptionData(
                context.worker(),
                context.threads(),
                runner.all().stream().map(task -> task.partition.toString()).collect(Collectors.toSet()));
    }

    @Override
    public void step() throws InterruptedException {
        boolean idle = runner.all().isEmpty() && state.isEmpty();
        int polls = 0;
        while (polls < POLLS_PER_STEP && clients.poll(idle && polls == 0 ? untilCommit() : Duration.ZERO)) {
            polls++;
        }
        charge();
        state.dropAttemptsOfLiveWorkers(context.peers()::wasAliveAfter);
        dropAnsweredTasks();
        publishFinishedTasks();
        boolean answered = clients.writer().isOpen();
        finishWithoutSolving();
        List<SlowJob> starts = isStopping() ? List.of() : chooseStarts();
        // An attempt is committed before the job starts, so that a crash counts however soon it comes.
        if (answered || !starts.isEmpty()) {
            commit();
        }
        starts.forEach(job -> runner.start(job, clients.writer().outputs()));
        handOver.offerTo(context.peers().live(), this::send);
        report = newReport();
        reportedAt = context.time().nanos();
        if (!idle && polls == 0 && !answered) {
            runner.awaitCompletion(POLL_INTERVAL);
        }
    }

    private void charge() {
        long now = context.time().nanos();
        runner.running().forEach(task -> state.charge(task.queue, now - chargedAt));
        state.settleShares();
        chargedAt = now;
    }

    /**
     * Tasks are matched to jobs by offset, because the jobs are fetched again after a failure while the tasks run on.
     */
    private void publishFinishedTasks() {
        for (SlowTask task : runner.all()) {
            outOfMemoryTracker.setCurrent(task.job.record());
            SlowJob job = state.find(task.partition, task.offset());
            boolean isDone = task.isDone();
            ResultRecords resultRecords = task.resultRecords();
            if (resultRecords == null ? isDone || missesItsCancel(task) : !isFitToSend(task, resultRecords)) {
                runner.drop(task::equals);
                if (job != null) {
                    state.setState(job, SlowJob.State.WAITING);
                }
            } else if (job != null && resultRecords != null && state.mayFinish(job)) {
                clients.writer().publish(resultRecords);
                state.finish(job);
            } else if (job != null) {
                state.setState(job, SlowJob.State.RUNNING);
                if (task.checkpointer.hasStoredProgress()) {
                    state.recordProgress(job);
                }
            }
        }
        outOfMemoryTracker.setCurrent(null);
    }

    /** A search notices a cancel by itself, unless it is waiting. */
    private boolean missesItsCancel(SlowTask task) {
        return !task.forCancelledJob && task.isWaitingForMemory() && context.isCancelled(task.job);
    }

    private boolean isFitToSend(SlowTask task, ResultRecords resultRecords) {
        return resultRecords.fits(clients.writer().outputs()) && !outOfMemoryTracker.hasReachedLimit(task.job.record());
    }

    /** Call this only when all that the state calls finished has been committed. */
    private void dropAnsweredTasks() {
        Predicate<SlowTask> isAnswered = task -> state.isKnownFinished(task.partition, task.offset());
        runner.all().stream()
                .filter(task -> task.isDone() && isAnswered.test(task))
                .forEach(task -> task.checkpointer.delete());
        runner.drop(isAnswered);
    }

    private void finishWithoutSolving() {
        for (SlowJob slow : state.waiting()) {
            JobRecord job = slow.record;
            boolean cancelled = job.size() <= SMALL_RECORD_BYTES && !slow.mayHaveRun && context.isCancelled(job);
            if ((cancelled || isUnsafeToRead(slow)) && state.mayFinish(slow)) {
                if (isUnsafeToRead(slow)) {
                    failWithoutReading(
                            job,
                            slow.action() == AttemptLimit.Action.FAIL_WITHOUT_READING
                                    ? AttemptLimit.attemptLimitError(job)
                                    : outOfMemory(job));
                } else {
                    Result result = Result.cancelled(job.decode().identity());
                    clients.writer()
                            .publish(ResultRecords.of(
                                    job, result, clients.writer().outputs(), encoder));
                }
                state.finish(slow);
            }
        }
    }

    /** Whether merely writing a failed result for the job has crashed a worker, or has run this one out of memory. */
    private boolean isUnsafeToRead(SlowJob job) {
        return job.action() == AttemptLimit.Action.FAIL_WITHOUT_READING
                || outOfMemoryTracker.hasReachedLimit(job.record.record());
    }

    private List<SlowJob> chooseStarts() {
        List<SlowTask> running = runner.running();
        int[] byQueue = countByQueue(running);
        List<SlowJob> starts = new ArrayList<>();
        boolean alone = running.stream().anyMatch(task -> task.alone);
        while (!alone && running.size() + starts.size() < context.threads()) {
            SlowJob job = state.next(
                    queue -> byQueue[queue],
                    context.threads() + context.peers().threads(),
                    it -> !isUnsafeToRead(it)
                            && !context.isCancelled(it.record)
                            && !it.inGracePeriod(context.time().nanos()));
            if (job == null || job.mustRunAlone() && running.size() + starts.size() > 0) {
                break;
            }
            alone = job.mustRunAlone();
            state.setState(job, SlowJob.State.RUNNING);
            byQueue[job.queue]++;
            starts.add(job);
        }
        if (!runner.isAnsweringCancelledJob()) {
            state.waiting().stream()
                    .filter(job -> context.isCancelled(job.record) && !isUnsafeToRead(job) && state.mayFinish(job))
                    .findFirst()
                    .ifPresent(job -> {
                        state.setState(job, SlowJob.State.RUNNING);
                        starts.add(job);
                    });
        }
        return starts;
    }

    private long send(List<SlowJob> jobs, int partition) {
        commit();
        TransactionalWriter writer = clients.writer();
        Future<RecordMetadata> last = null;
        int sent = 0;
        for (SlowJob job : jobs) {
            ForwardedJob copy = ForwardedJob.of(
                    job.record,
                    writer.outputs().slowJobs().get(job.queue),
                    job.slowHeader.with(job.slowHeader.handOvers() + 1, job.crashedAttempts));
            if (copy.fits() && state.mayFinish(job)) {
                outOfMemoryTracker.setCurrent(job.record.record());
                last = copy.send(writer, partition);
                state.finish(job);
                sent++;
            }
        }
        commit();
        context.metrics().handedOver(sent);
        return last == null
                ? -1
                : KafkaFailures.await(last, context.commitInterval()).offset();
    }

    private Report newReport() {
        List<WorkerAnnouncement.RunningJob> running =
                runner.running().stream().map(SlowTask::describe).toList();
        boolean heldBack = running.stream().anyMatch(WorkerAnnouncement.RunningJob::waitingForMemory)
                || runner.running().stream().anyMatch(task -> task.alone)
                || isStopping();
        return new Report(
                state.waiting().size(),
                running,
                heldBack ? List.of() : handOver.inboxes(countByQueue(runner.running())));
    }

    private int[] countByQueue(List<SlowTask> running) {
        int[] counts = new int[state.queues()];
        running.forEach(task -> counts[task.queue]++);
        return counts;
    }

    @Override
    public void beforeRelease(Collection<TopicPartition> partitions) {
        runner.stopAndSave(task -> partitions.contains(task.partition));
        if (clients.hasWriter()) {
            publishFinishedTasks();
        }
    }

    @Override
    public void partitionsGone(Collection<TopicPartition> partitions) {
        runner.drop(task -> partitions.contains(task.partition));
    }

    @Override
    public void onClose() {
        runner.close();
    }
}
