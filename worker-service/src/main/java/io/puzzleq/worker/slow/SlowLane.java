package io.puzzleq.worker.slow;

import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.record.SubscriptionData;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.worker.lane.ForwardedJob;
import io.puzzleq.worker.lane.Lane;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.lane.LaneSession;
import io.puzzleq.worker.lane.TransactionalWriter;
import io.puzzleq.worker.record.AttemptLimit;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.ResultRecords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * One consumer for the process. It hands the jobs of all its partitions to a pool of threads, which solve outside any
 * transaction, and commits each result as it comes. What must wait here it hands to workers that have room.
 */
public final class SlowLane extends Lane<SlowLaneState> {
    /** How often it polls while searches run. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(10);

    private static final int POLLS_PER_STEP = 256;

    /** A cancelled job of up to this size is answered at once, with no thread of its own. */
    private static final int SMALL_RECORD_BYTES = 256 << 10;

    /** While scheduling is off, answers wait for earlier ones, and no more are made once they take this much. */
    private static final long WAITING_ANSWER_BYTES = 16 << 20;

    private static final long REPORT_LIFETIME_NANOS = 2_000_000_000;

    /** What the announcer tells of this lane. */
    public record Report(
            int waiting, List<WorkerAnnouncement.RunningJob> running, List<WorkerAnnouncement.Inbox> inboxes) {}

    private final SlowJobRunner runner;
    private final HandOverPlanner handOver;
    private final ResultEncoder encoder = new ResultEncoder();
    private long chargedAt = System.nanoTime();
    private volatile long reportedAt = System.nanoTime();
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
                new LaneSession.Config(
                        context.topics().slowGroup(),
                        topics,
                        context.topics().workerTransactionalId(context.worker(), "slow"),
                        true),
                new SlowLaneState(
                        context.worker(),
                        context.threads(),
                        topics,
                        !context.deployment().isScheduling()));
        runner = new SlowJobRunner(context, fastLaneIsBusy);
        handOver = new HandOverPlanner(
                state, context.threads(), Runtime.getRuntime().maxMemory());
    }

    /** For any thread. A lane that is failing or blocked asks for no jobs. */
    public Report report() {
        Report last = report;
        boolean current = System.nanoTime() - reportedAt < REPORT_LIFETIME_NANOS && !session.backoff.isStuck();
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
        while (polls < POLLS_PER_STEP && session.poll(idle && polls == 0 ? untilCommit() : Duration.ZERO)) {
            polls++;
        }
        charge();
        state.dropAttemptsOfLiveWorkers(context.peers()::wasAliveAfter);
        long waitingAnswerBytes = publishFinishedTasks();
        boolean answered = session.writer().isOpen();
        finishWithoutSolving();
        List<SlowJob> starts = chooseStarts(waitingAnswerBytes > WAITING_ANSWER_BYTES);
        // A start is committed first, so that a death under it counts however soon it comes.
        if (answered || !starts.isEmpty()) {
            commit();
        }
        starts.forEach(job -> runner.start(job, session.writer().outputs()));
        if (context.deployment().isScheduling()) {
            handOver.offerTo(context.peers().live(), this::send);
        }
        report = newReport();
        reportedAt = System.nanoTime();
        if (!idle && polls == 0 && !answered) {
            runner.awaitCompletion(POLL_INTERVAL);
        }
    }

    private void charge() {
        long now = System.nanoTime();
        runner.running().forEach(task -> state.charge(task.queue, now - chargedAt));
        state.settleShares();
        chargedAt = now;
    }

    /** Matches searches to jobs, which are fetched anew after a failure. Returns the size of answers that must wait. */
    private long publishFinishedTasks() throws InterruptedException {
        runner.drop(task -> state.isKnownFinished(task.partition, task.offset()));
        long waitingBytes = 0;
        for (SlowJobRunner.Task task : runner.all()) {
            SlowJob job = state.find(task.partition, task.offset());
            outOfMemoryTracker.setCurrent(task.job.record());
            ResultRecords resultRecords = task.isDone() ? task.resultRecords() : null;
            boolean stale = resultRecords == null
                    ? !task.forCancelledJob && context.isCancelled(task.job)
                    : !resultRecords.fits(session.writer().outputs())
                            || outOfMemoryTracker.hasReachedLimit(task.job.record());
            if (stale) {
                runner.drop(task::equals);
            }
            if (job == null) {
                continue;
            }
            if (stale || resultRecords == null) {
                state.setState(job, stale ? SlowJob.State.WAITING : SlowJob.State.RUNNING);
            } else if (state.mayFinish(job)) {
                session.writer().publish(resultRecords);
                state.finish(job);
            } else {
                state.setState(job, SlowJob.State.SOLVED);
                waitingBytes += resultRecords.bytes() + job.record.size();
            }
        }
        outOfMemoryTracker.setCurrent(null);
        return waitingBytes;
    }

    private void finishWithoutSolving() {
        for (SlowJob slow : state.waiting()) {
            JobRecord job = slow.record;
            boolean cancelled = job.size() <= SMALL_RECORD_BYTES && context.isCancelled(job);
            if ((cancelled || isUnsafeToRead(slow)) && state.mayFinish(slow)) {
                if (isUnsafeToRead(slow)) {
                    failWithoutReading(
                            job,
                            slow.crashedAttempts.size() > AttemptLimit.FATAL
                                    ? AttemptLimit.attemptLimitError(job)
                                    : outOfMemory(job));
                } else {
                    Result result = Result.cancelled(job.decode().identity());
                    session.writer()
                            .publish(ResultRecords.outputs(
                                    job, result, session.writer().outputs(), encoder));
                }
                state.finish(slow);
            }
        }
    }

    /** Even to give it a whole failed result has killed a worker, or run this one out of memory. */
    private boolean isUnsafeToRead(SlowJob job) {
        return job.crashedAttempts.size() > AttemptLimit.FATAL
                || outOfMemoryTracker.hasReachedLimit(job.record.record());
    }

    private List<SlowJob> chooseStarts(boolean onlyFirsts) {
        List<SlowJobRunner.Task> running = runner.running();
        int[] byQueue = countByQueue(running);
        List<SlowJob> starts = new ArrayList<>();
        boolean alone = running.stream().anyMatch(task -> task.alone);
        while (!alone && running.size() + starts.size() < context.threads()) {
            SlowJob job = state.next(
                    queue -> byQueue[queue],
                    context.threads() + context.peers().threads(),
                    onlyFirsts,
                    it -> !isUnsafeToRead(it) && !it.inGracePeriod());
            if (job == null || job.mustRunAlone() && running.size() + starts.size() > 0) {
                break;
            }
            alone = job.mustRunAlone();
            state.setState(job, SlowJob.State.RUNNING);
            byQueue[job.queue]++;
            starts.add(job);
        }
        return starts;
    }

    private long send(List<SlowJob> jobs, int partition) {
        commit();
        TransactionalWriter writer = session.writer();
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
        List<WorkerAnnouncement.RunningJob> running = runner.describeRunning();
        boolean heldBack = running.stream().anyMatch(WorkerAnnouncement.RunningJob::waitingForMemory)
                || runner.running().stream().anyMatch(task -> task.alone)
                || isStopping();
        return new Report(
                state.waiting().size(),
                running,
                heldBack ? List.of() : handOver.inboxes(countByQueue(runner.running())));
    }

    private int[] countByQueue(List<SlowJobRunner.Task> running) {
        int[] counts = new int[state.queues()];
        running.forEach(task -> counts[task.queue]++);
        return counts;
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
