package io.puzzleq.worker.fast;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.kafka.record.SubscriptionData;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.worker.lane.ForwardedJob;
import io.puzzleq.worker.lane.Lane;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.lane.LaneSession;
import io.puzzleq.worker.lane.TransactionalWriter;
import io.puzzleq.worker.record.AttemptLimit;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.OutputTopics;
import io.puzzleq.worker.record.ResultRecords;
import io.puzzleq.worker.record.SlowJobHeader;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Solves quick jobs, many to a transaction and each partition in order, and forwards the others to the slow lane. */
public final class FastLane extends Lane<FastLaneState> {
    /** How long a queue keeps the lane while another waits. */
    private static final long SLICE_NANOS = 20_000_000;

    /** For quicker jobs, sending is most of the work, and only the lane's own thread can do that. */
    private static final long WORTH_SHARING_NANOS = 50_000;

    private static final int WINDOW_JOBS = 1024;

    private final FastThreadPool threads;
    private final FastJobSolver solver;

    /** By queue, for forwarding to its partitions in turn. */
    private final int[] forwarded;

    /** @param number tells it from the process's other fast lanes */
    public FastLane(LaneContext context, FastThreadPool threads, int number) {
        this(
                context,
                threads,
                number,
                IntStream.range(0, context.deployment().queues())
                        .mapToObj(context.topics()::jobs)
                        .toList());
    }

    private FastLane(LaneContext context, FastThreadPool threads, int number, List<String> topics) {
        super(
                context,
                new LaneSession.Config(
                        context.topics().fastGroup(),
                        topics,
                        context.topics().workerTransactionalId(context.worker(), "fast-" + number),
                        false),
                new FastLaneState(context.worker(), topics));
        this.threads = threads;
        solver = threads.newSolver();
        forwarded = ThreadLocalRandom.current().ints(topics.size(), 0, 1 << 20).toArray();
    }

    @Override
    public SubscriptionData seat() {
        return new SubscriptionData(context.worker(), 1, Set.of());
    }

    @Override
    public void step() throws InterruptedException {
        session.poll(work.isEmpty() ? untilCommit() : Duration.ZERO);
        FastLaneState.QueueBuffer line = work.next();
        if (line == null) {
            return;
        }
        long start = System.nanoTime();
        isCommitDue(start);
        long deadline = start
                + Math.min(
                        untilCommit().toNanos(),
                        work.hasSeveralBusyLines()
                                ? SLICE_NANOS
                                : context.commitInterval().toNanos());
        threads.enter();
        try {
            if (line.nanosPerJob() >= WORTH_SHARING_NANOS
                    && threads.busy() < context.threads()
                    && line.deathsOfFirst().isEmpty()) {
                workOnSeveralThreads(line, start, deadline);
            } else {
                workAlone(line, start, deadline);
            }
        } finally {
            threads.leave(1);
        }
    }

    private void workAlone(FastLaneState.QueueBuffer line, long start, long deadline) throws InterruptedException {
        long now = start;
        int jobs = 0;
        do {
            ResultRecords reply = finishFirst(line, null, now);
            long end = System.nanoTime();
            if (reply != null) {
                context.metrics().solved(reply.kind(), end - now);
            }
            now = end;
            jobs++;
        } while (line.first() != null && now - deadline < 0 && !isCommitDue(now) && !isStopping());
        line.took(jobs, now - start, now - start);
    }

    private void workOnSeveralThreads(FastLaneState.QueueBuffer line, long start, long deadline)
            throws InterruptedException {
        FastThreadPool.Window window = threads.attempt(
                line.upTo(WINDOW_JOBS), session.transactions().destinations(), line.isWatched(), deadline);
        int jobs = window.attempts().size();
        for (FastJobSolver.Attempt attempt : window.attempts()) {
            boolean stillToSolve = attempt instanceof FastJobSolver.MemoryHeavy
                    && attempt != window.attempts().get(0);
            if (stillToSolve && (System.nanoTime() - deadline >= 0 || isStopping())) {
                break;
            }
            ResultRecords reply = finishFirst(line, attempt, System.nanoTime());
            if (reply != null) {
                context.metrics().solved(reply.kind(), window.threadNanos() / jobs);
            }
        }
        line.took(jobs, System.nanoTime() - start, window.threadNanos());
    }

    /** Returns the job's reply if it was solved here. */
    private @Nullable ResultRecords finishFirst(
            FastLaneState.QueueBuffer line, FastJobSolver.@Nullable Attempt earlier, long now)
            throws InterruptedException {
        ConsumerRecord<byte[], ByteBuffer> record = requireNonNull(line.first());
        strikes.handle(record);
        JobRecord job = JobRecord.of(record);
        ResultRecords reply = null;
        boolean suspect = !line.deathsOfFirst().isEmpty();
        if (strikes.isHopeless(record)) {
            failUnread(job, outOfMemory(job));
        } else if (line.deathsOfFirst().size() >= AttemptLimit.FATAL) {
            failUnread(job, AttemptLimit.condemn(job));
        } else {
            FastJobSolver.Attempt attempt = attempt(line, job, earlier, now);
            if (attempt instanceof FastJobSolver.Solved solved) {
                reply = solved.reply();
                session.transactions().publish(reply);
            } else {
                forward(line, job, ((FastJobSolver.Slow) attempt).route());
            }
        }
        line.finishFirst();
        if (suspect) {
            commit(); // or a death that another job causes a moment later would count against this one too
        }
        return reply;
    }

    /**
     * Committing each start would cost more than most jobs do. So only a weighty job's start is committed, and only
     * soon after a takeover, which is what follows a death. A job that has been seen to kill goes to the slow lane.
     */
    private FastJobSolver.Attempt attempt(
            FastLaneState.QueueBuffer line, JobRecord job, FastJobSolver.@Nullable Attempt earlier, long now)
            throws InterruptedException {
        OutputTopics to = session.transactions().destinations();
        List<String> deaths = line.deathsOfFirst();
        if (deaths.isEmpty() && !job.isLarge()) {
            FastJobSolver.Attempt attempt = earlier != null ? earlier : solver.attempt(job, to, line.isWatched(), now);
            if (!(attempt instanceof FastJobSolver.MemoryHeavy)) {
                return attempt;
            }
            if (!line.isWatched()) {
                return solver.attempt(job, to, false, System.nanoTime());
            }
        }
        line.startFirst();
        commit();
        return deaths.isEmpty()
                ? solver.attempt(job, to, false, System.nanoTime())
                : new FastJobSolver.Slow(SlowJobHeader.guess(job).with(0, deaths));
    }

    private void forward(FastLaneState.QueueBuffer line, JobRecord job, SlowJobHeader route) {
        TransactionalWriter transactions = session.transactions();
        TopicInfo slow = transactions.destinations().slowJobs().get(line.queue);
        ForwardedJob copy = ForwardedJob.of(job, slow, context.deployment().isScheduling() ? route : null);
        if (copy.fits()) {
            copy.send(transactions, Math.floorMod(forwarded[line.queue]++, slow.partitions()));
        } else {
            JobError problem = new JobError(ErrorCode.TOO_LARGE, "the job is past " + slow.describeLimit())
                    .at(job.describePlace());
            transactions.publish(ResultRecords.to(
                    job,
                    Result.error(job.decode().identity(), problem),
                    transactions.destinations(),
                    new ResultEncoder()));
        }
    }
}
