package io.puzzleq.worker.fast;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.kafka.record.SubscriptionData;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.worker.lane.AttemptLimit;
import io.puzzleq.worker.lane.ForwardedJob;
import io.puzzleq.worker.lane.Lane;
import io.puzzleq.worker.lane.LaneClients;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.lane.TransactionalWriter;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.OutputTopics;
import io.puzzleq.worker.record.ResultRecords;
import io.puzzleq.worker.record.SlowJobHeader;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Solves quick jobs, and forwards the others to the slow lane. It finishes each partition in order, with many jobs in a
 * transaction.
 *
 * <p>A job is forwarded if it has crashed a worker before, or if {@link FastJobSolver} gives it up: for a large record,
 * a long estimate, a long run, a lack of memory or any exception.
 */
public final class FastLane extends Lane<FastLaneState> {
    /** How long the lane works on one queue while another is waiting. */
    private static final long TIME_SLICE_NANOS = 20_000_000;

    /**
     * Quicker jobs aren't shared with other threads. Sending is most of their cost, and only the lane's own thread can
     * send.
     */
    private static final long MIN_NANOS_TO_SHARE = 50_000;

    private static final int WINDOW_JOBS = 1024;

    private final FastThreadPool threads;
    private final FastJobSolver solver;

    /** For each queue, a counter that spreads forwarded jobs over its slow partitions. */
    private final int[] forwarded;

    private boolean awaitsRecords;

    /** @param number tells this lane from the worker's other fast lanes */
    public FastLane(LaneContext context, FastThreadPool threads, int number) {
        this(
                context,
                threads,
                number,
                context.deployment().allQueues().stream()
                        .map(context.topics()::jobs)
                        .toList());
    }

    private FastLane(LaneContext context, FastThreadPool threads, int number, List<String> topics) {
        super(
                context,
                new LaneClients.Config(
                        context.topics().fastGroup(),
                        topics,
                        context.topics().workerTransactionalId(context.worker(), "fast-" + number),
                        false),
                new FastLaneState(context.worker(), topics, context.newScheduler()));
        this.threads = threads;
        solver = threads.newSolver();
        forwarded = ThreadLocalRandom.current().ints(topics.size(), 0, 1 << 20).toArray();
    }

    @Override
    public SubscriptionData subscriptionData() {
        return new SubscriptionData(context.worker(), 1, Set.of());
    }

    @Override
    public void step() throws InterruptedException {
        clients.poll(state.isEmpty() ? untilCommit() : Duration.ofNanos(awaitsRecords ? TIME_SLICE_NANOS : 0));
        FastLaneState.QueueBuffer buffer = state.next();
        awaitsRecords = buffer == null;
        if (buffer == null) {
            return;
        }
        long start = context.time().nanos();
        isCommitDue(start);
        long deadline = start
                + Math.min(
                        untilCommit().toNanos(),
                        state.hasSeveralBusyQueues()
                                ? TIME_SLICE_NANOS
                                : context.commitInterval().toNanos());
        threads.enter();
        try {
            if (buffer.nanosPerJob() >= MIN_NANOS_TO_SHARE
                    && threads.busy() < context.threads()
                    && buffer.crashedAttemptsOfFirst().isEmpty()) {
                workOnSeveralThreads(buffer, start, deadline);
            } else {
                workAlone(buffer, start, deadline);
            }
        } finally {
            threads.leave(1);
        }
    }

    private void workAlone(FastLaneState.QueueBuffer buffer, long start, long deadline) throws InterruptedException {
        long now = start;
        int jobs = 0;
        do {
            ResultRecords resultRecords = finishFirst(buffer, null, now);
            long end = context.time().nanos();
            if (resultRecords != null) {
                context.metrics().solved(resultRecords.kind(), end - now);
            }
            now = end;
            jobs++;
        } while (buffer.first() != null && now - deadline < 0 && !isCommitDue(now) && !isStopping());
        buffer.recordTime(jobs, now - start, now - start);
    }

    private void workOnSeveralThreads(FastLaneState.QueueBuffer buffer, long start, long deadline)
            throws InterruptedException {
        FastThreadPool.Window window = threads.solveWindow(
                buffer.upTo(WINDOW_JOBS), clients.writer().outputs(), buffer.tracksAttempts(), deadline);
        int jobs = window.outcomes().size();
        for (FastJobSolver.Outcome outcome : window.outcomes()) {
            boolean stillToSolve = outcome instanceof FastJobSolver.MemoryHeavy
                    && outcome != window.outcomes().get(0);
            if (stillToSolve && (context.time().nanos() - deadline >= 0 || isStopping())) {
                break;
            }
            ResultRecords resultRecords =
                    finishFirst(buffer, outcome, context.time().nanos());
            if (resultRecords != null) {
                context.metrics().solved(resultRecords.kind(), window.threadNanos() / jobs);
            }
        }
        buffer.recordTime(jobs, context.time().nanos() - start, window.threadNanos());
    }

    /** Returns the job's result if it was solved here. */
    private @Nullable ResultRecords finishFirst(
            FastLaneState.QueueBuffer buffer, FastJobSolver.@Nullable Outcome earlier, long now)
            throws InterruptedException {
        ConsumerRecord<byte[], ByteBuffer> record = requireNonNull(buffer.first());
        outOfMemoryTracker.setCurrent(record);
        JobRecord job = JobRecord.of(record);
        ResultRecords resultRecords = null;
        boolean hasCrashed = !buffer.crashedAttemptsOfFirst().isEmpty();
        if (outOfMemoryTracker.hasReachedLimit(record)) {
            failWithoutReading(job, outOfMemory(job));
        } else if (AttemptLimit.actionFor(buffer.crashedAttemptsOfFirst()).fails()) {
            failWithoutReading(job, AttemptLimit.attemptLimitError(job));
        } else {
            FastJobSolver.Outcome outcome = solveOrForward(buffer, job, earlier, now);
            if (outcome instanceof FastJobSolver.Solved solved) {
                resultRecords = solved.resultRecords();
                clients.writer().publish(resultRecords);
            } else {
                forward(buffer, job, ((FastJobSolver.Forward) outcome).slowHeader());
            }
        }
        buffer.finishFirst();
        if (hasCrashed) {
            commit(); // Otherwise a crash that another job causes a moment later would count against this job too.
        }
        return resultRecords;
    }

    /**
     * Committing each attempt would cost more than most jobs do. So an attempt is committed only for a large record, or
     * for a memory-heavy job soon after the partition was assigned, as it is after a crash. A job that has crashed a
     * worker goes to the slow lane.
     */
    private FastJobSolver.Outcome solveOrForward(
            FastLaneState.QueueBuffer buffer, JobRecord job, FastJobSolver.@Nullable Outcome earlier, long now)
            throws InterruptedException {
        OutputTopics to = clients.writer().outputs();
        List<String> crashedAttempts = buffer.crashedAttemptsOfFirst();
        if (crashedAttempts.isEmpty() && !job.isLarge()) {
            FastJobSolver.Outcome outcome =
                    earlier != null ? earlier : solver.trySolve(job, to, buffer.tracksAttempts(), now);
            if (!(outcome instanceof FastJobSolver.MemoryHeavy)) {
                return outcome;
            }
            if (!buffer.tracksAttempts()) {
                return solver.trySolve(job, to, false, context.time().nanos());
            }
        }
        buffer.startFirst();
        commit();
        return crashedAttempts.isEmpty()
                ? solver.trySolve(job, to, false, context.time().nanos())
                : new FastJobSolver.Forward(SlowJobHeader.defaultFor(job).with(0, crashedAttempts));
    }

    private void forward(FastLaneState.QueueBuffer buffer, JobRecord job, SlowJobHeader slowHeader) {
        TransactionalWriter writer = clients.writer();
        TopicInfo slow = writer.outputs().slowJobs().get(buffer.queue);
        ForwardedJob copy = ForwardedJob.of(job, slow, slowHeader);
        if (copy.fits()) {
            copy.send(writer, Math.floorMod(forwarded[buffer.queue]++, slow.partitions()));
        } else {
            JobError error = new JobError(ErrorCode.TOO_LARGE, "the job is past " + slow.describeLimit())
                    .at(job.describePosition());
            writer.publish(ResultRecords.of(
                    job, Result.error(job.decode().identity(), error), writer.outputs(), new ResultEncoder()));
        }
    }
}
