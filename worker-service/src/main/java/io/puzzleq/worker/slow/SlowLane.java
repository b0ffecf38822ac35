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
import io.puzzleq.worker.lane.QueueScheduler;
import io.puzzleq.worker.lane.TransactionalWriter;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.ResultRecords;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
    private final SlowJobDispatcher dispatcher;
    private final SlowJobBalancer handOver;
    private final ResultEncoder encoder = new ResultEncoder();

    private volatile long reportedAt;
    private volatile Report report = new Report(0, List.of(), List.of());

    public SlowLane(LaneContext context, BooleanSupplier fastLaneIsBusy) {
        this(
                context,
                fastLaneIsBusy,
                context.deployment().allQueues().stream()
                        .map(context.topics()::slowJobs)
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
                new SlowLaneState(context.worker(), topics, context.time()));
        runner = new SlowJobRunner(context, fastLaneIsBusy);
        QueueScheduler scheduler = context.newScheduler();
        dispatcher = new SlowJobDispatcher(context, state, runner, scheduler, job -> !isUnsafeToRead(job));
        handOver = new SlowJobBalancer(
                state, scheduler, context.threads(), Runtime.getRuntime().maxMemory(), context.time());
        reportedAt = context.time().nanos();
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
        state.dropAttemptsOfLiveWorkers(context.peers()::wasAliveAfter);
        dropAnsweredTasks();
        publishFinishedTasks();
        boolean answered = clients.writer().isOpen();
        finishWithoutSolving();
        List<SlowJob> starts = isStopping() ? List.of() : dispatcher.dispatch();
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
                state.setState(job, task.isHeld() ? SlowJob.State.HELD : SlowJob.State.RUNNING);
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
        boolean takesNoJobs = isStopping()
                || runner.running().stream().anyMatch(task -> task.isWaitingForMemory() || task.mustRunAlone());
        return new Report(
                state.waiting().size(),
                runner.unfinished().stream().map(SlowTask::describe).toList(),
                takesNoJobs ? List.of() : handOver.inboxes(dispatcher.countByQueue(runner.running())));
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
