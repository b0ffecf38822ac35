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
    private static final Duration TICK = Duration.ofMillis(10);

    private static final int POLLS_PER_STEP = 256;

    /** A cancelled job of up to this size is answered at once, with no thread of its own. */
    private static final int SMALL_RECORD_BYTES = 256 << 10;

    /** While scheduling is off, answers wait for earlier ones, and no more are made once they take this much. */
    private static final long WAITING_ANSWER_BYTES = 16 << 20;

    private static final long REPORT_LIFETIME_NANOS = 2_000_000_000;

    /** What the announcer tells of this lane. */
    public record Report(
            int waiting, List<WorkerAnnouncement.RunningJob> running, List<WorkerAnnouncement.Inbox> inboxes) {}

    private final SlowJobRunner searches;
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
        searches = new SlowJobRunner(context, fastLaneIsBusy);
        handOver = new HandOverPlanner(
                work, context.threads(), Runtime.getRuntime().maxMemory());
    }

    /** For any thread. A lane that is failing or blocked asks for no jobs. */
    public Report report() {
        Report last = report;
        boolean current = System.nanoTime() - reportedAt < REPORT_LIFETIME_NANOS && !session.setbacks.isStuck();
        return current ? last : new Report(last.waiting, last.running, List.of());
    }

    @Override
    public SubscriptionData seat() {
        return new SubscriptionData(
                context.worker(),
                context.threads(),
                searches.all().stream()
                        .map(search -> search.partition.toString())
                        .collect(Collectors.toSet()));
    }

    @Override
    public void step() throws InterruptedException {
        boolean idle = searches.all().isEmpty() && work.isEmpty();
        int polls = 0;
        while (polls < POLLS_PER_STEP && session.poll(idle && polls == 0 ? untilCommit() : Duration.ZERO)) {
            polls++;
        }
        charge();
        work.acquit(context.peers()::hasOutlived);
        long waitingAnswerBytes = collectAnswers();
        boolean answered = session.transactions().isOpen();
        answerWithoutSearching();
        List<SlowJob> starts = chooseStarts(waitingAnswerBytes > WAITING_ANSWER_BYTES);
        // A start is committed first, so that a death under it counts however soon it comes.
        if (answered || !starts.isEmpty()) {
            commit();
        }
        starts.forEach(job -> searches.start(job, session.transactions().destinations()));
        if (context.deployment().isScheduling()) {
            handOver.offerTo(context.peers().live(), this::send);
        }
        report = newReport();
        reportedAt = System.nanoTime();
        if (!idle && polls == 0 && !answered) {
            searches.awaitAnEnding(TICK);
        }
    }

    private void charge() {
        long now = System.nanoTime();
        searches.running().forEach(search -> work.charge(search.queue, now - chargedAt));
        work.settleShares();
        chargedAt = now;
    }

    /** Matches searches to jobs, which are fetched anew after a failure. Returns the size of answers that must wait. */
    private long collectAnswers() throws InterruptedException {
        searches.drop(search -> work.isKnownFinished(search.partition, search.offset()));
        long waitingBytes = 0;
        for (SlowJobRunner.Task search : searches.all()) {
            SlowJob job = work.find(search.partition, search.offset());
            strikes.handle(search.job.record());
            ResultRecords reply = search.isDone() ? search.reply() : null;
            boolean stale = reply == null
                    ? !search.forCancelledJob && context.isCancelled(search.job)
                    : !reply.fits(session.transactions().destinations()) || strikes.isHopeless(search.job.record());
            if (stale) {
                searches.drop(search::equals);
            }
            if (job == null) {
                continue;
            }
            if (stale || reply == null) {
                work.set(job, stale ? SlowJob.State.WAITING : SlowJob.State.RUNNING);
            } else if (work.mayFinish(job)) {
                session.transactions().publish(reply);
                work.finish(job);
            } else {
                work.set(job, SlowJob.State.SOLVED);
                waitingBytes += reply.bytes() + job.job.size();
            }
        }
        strikes.handle(null);
        return waitingBytes;
    }

    private void answerWithoutSearching() {
        for (SlowJob slow : work.waiting()) {
            JobRecord job = slow.job;
            boolean cancelled = job.size() <= SMALL_RECORD_BYTES && context.isCancelled(job);
            if ((cancelled || isPastReading(slow)) && work.mayFinish(slow)) {
                if (isPastReading(slow)) {
                    failUnread(
                            job,
                            slow.deaths.size() > AttemptLimit.FATAL ? AttemptLimit.condemn(job) : outOfMemory(job));
                } else {
                    Result result = Result.cancelled(job.decode().identity());
                    session.transactions()
                            .publish(ResultRecords.to(
                                    job, result, session.transactions().destinations(), encoder));
                }
                work.finish(slow);
            }
        }
    }

    /** Even to give it a whole failed result has killed a worker, or run this one out of memory. */
    private boolean isPastReading(SlowJob job) {
        return job.deaths.size() > AttemptLimit.FATAL || strikes.isHopeless(job.job.record());
    }

    private List<SlowJob> chooseStarts(boolean onlyFirsts) {
        List<SlowJobRunner.Task> running = searches.running();
        int[] byQueue = countByQueue(running);
        List<SlowJob> starts = new ArrayList<>();
        boolean alone = running.stream().anyMatch(search -> search.alone);
        while (!alone && running.size() + starts.size() < context.threads()) {
            SlowJob job = work.next(
                    queue -> byQueue[queue],
                    context.threads() + context.peers().threads(),
                    onlyFirsts,
                    it -> !isPastReading(it) && !it.awaitsAlibis());
            if (job == null || job.mustRunAlone() && running.size() + starts.size() > 0) {
                break;
            }
            alone = job.mustRunAlone();
            work.set(job, SlowJob.State.RUNNING);
            byQueue[job.queue]++;
            starts.add(job);
        }
        return starts;
    }

    private long send(List<SlowJob> jobs, int partition) {
        commit();
        TransactionalWriter transactions = session.transactions();
        Future<RecordMetadata> last = null;
        int sent = 0;
        for (SlowJob job : jobs) {
            ForwardedJob copy = ForwardedJob.of(
                    job.job,
                    transactions.destinations().slowJobs().get(job.queue),
                    job.route.with(job.route.hops() + 1, job.deaths));
            if (copy.fits() && work.mayFinish(job)) {
                strikes.handle(job.job.record());
                last = copy.send(transactions, partition);
                work.finish(job);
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
        List<WorkerAnnouncement.RunningJob> running = searches.describeRunning();
        boolean heldBack = running.stream().anyMatch(WorkerAnnouncement.RunningJob::waitingForMemory)
                || searches.running().stream().anyMatch(search -> search.alone)
                || isStopping();
        return new Report(
                work.waiting().size(),
                running,
                heldBack ? List.of() : handOver.inboxes(countByQueue(searches.running())));
    }

    private int[] countByQueue(List<SlowJobRunner.Task> running) {
        int[] counts = new int[work.queues()];
        running.forEach(search -> counts[search.queue]++);
        return counts;
    }

    @Override
    public void partitionsGone(Collection<TopicPartition> partitions) {
        searches.drop(search -> partitions.contains(search.partition));
    }

    @Override
    public void closed() {
        searches.close();
    }
}
