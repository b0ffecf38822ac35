package io.puzzleq.worker;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Problem;
import io.puzzleq.jobs.Result;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.kafka.Seat;
import io.puzzleq.kafka.TopicFacts;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Solves quick jobs, many to a transaction and each partition in order, and forwards the others to the slow lane. */
final class FastLane extends Lane<FastWork> {
    /** How long a queue keeps the lane while another waits. */
    private static final long SLICE_NANOS = 20_000_000;

    /** For quicker jobs, sending is most of the work, and only the lane's own thread can do that. */
    private static final long WORTH_SHARING_NANOS = 50_000;

    private static final int WINDOW_JOBS = 1024;

    private final FastThreads threads;
    private final QuickSolver solver;

    /** By queue, for forwarding to its partitions in turn. */
    private final int[] forwarded;

    /** @param number tells it from the process's other fast lanes */
    FastLane(LaneContext context, FastThreads threads, int number) {
        this(
                context,
                threads,
                number,
                IntStream.range(0, context.deployment().queues())
                        .mapToObj(context.topics()::jobs)
                        .toList());
    }

    private FastLane(LaneContext context, FastThreads threads, int number, List<String> topics) {
        super(
                context,
                new Session.Role(
                        context.topics().fastGroup(),
                        topics,
                        context.topics().workerTransactionalId(context.worker(), "fast-" + number),
                        false),
                new FastWork(context.worker(), topics));
        this.threads = threads;
        solver = threads.newSolver();
        forwarded = ThreadLocalRandom.current().ints(topics.size(), 0, 1 << 20).toArray();
    }

    @Override
    public Seat seat() {
        return new Seat(context.worker(), 1, Set.of());
    }

    @Override
    void step() throws InterruptedException {
        session.poll(work.isEmpty() ? untilCommit() : Duration.ZERO);
        FastWork.Line line = work.next();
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

    private void workAlone(FastWork.Line line, long start, long deadline) throws InterruptedException {
        long now = start;
        int jobs = 0;
        do {
            Reply reply = finishFirst(line, null, now);
            long end = System.nanoTime();
            if (reply != null) {
                context.metrics().solved(reply.kind(), end - now);
            }
            now = end;
            jobs++;
        } while (line.first() != null && now - deadline < 0 && !isCommitDue(now) && !isStopping());
        line.took(jobs, now - start, now - start);
    }

    private void workOnSeveralThreads(FastWork.Line line, long start, long deadline) throws InterruptedException {
        FastThreads.Window window = threads.attempt(
                line.upTo(WINDOW_JOBS), session.transactions().destinations(), line.isWatched(), deadline);
        int jobs = window.attempts().size();
        for (QuickSolver.Attempt attempt : window.attempts()) {
            boolean stillToSolve = attempt instanceof QuickSolver.Weighty
                    && attempt != window.attempts().get(0);
            if (stillToSolve && (System.nanoTime() - deadline >= 0 || isStopping())) {
                break;
            }
            Reply reply = finishFirst(line, attempt, System.nanoTime());
            if (reply != null) {
                context.metrics().solved(reply.kind(), window.threadNanos() / jobs);
            }
        }
        line.took(jobs, System.nanoTime() - start, window.threadNanos());
    }

    /** Returns the job's reply if it was solved here. */
    private @Nullable Reply finishFirst(FastWork.Line line, QuickSolver.@Nullable Attempt earlier, long now)
            throws InterruptedException {
        ConsumerRecord<byte[], ByteBuffer> record = requireNonNull(line.first());
        strikes.handle(record);
        JobRecord job = JobRecord.of(record);
        Reply reply = null;
        boolean suspect = !line.deathsOfFirst().isEmpty();
        if (strikes.isHopeless(record)) {
            failUnread(job, outOfMemory(job));
        } else if (line.deathsOfFirst().size() >= Deaths.FATAL) {
            failUnread(job, Deaths.condemn(job));
        } else {
            QuickSolver.Attempt attempt = attempt(line, job, earlier, now);
            if (attempt instanceof QuickSolver.Solved solved) {
                reply = solved.reply();
                session.transactions().publish(reply);
            } else {
                forward(line, job, ((QuickSolver.Slow) attempt).route());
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
    private QuickSolver.Attempt attempt(
            FastWork.Line line, JobRecord job, QuickSolver.@Nullable Attempt earlier, long now)
            throws InterruptedException {
        Destinations to = session.transactions().destinations();
        List<String> deaths = line.deathsOfFirst();
        if (deaths.isEmpty() && job.size() <= QuickSolver.LARGE_RECORD_BYTES) {
            QuickSolver.Attempt attempt = earlier != null ? earlier : solver.attempt(job, to, line.isWatched(), now);
            if (!(attempt instanceof QuickSolver.Weighty)) {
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
                : new QuickSolver.Slow(Route.guess(job).with(0, deaths));
    }

    private void forward(FastWork.Line line, JobRecord job, Route route) {
        Transactions transactions = session.transactions();
        TopicFacts slow = transactions.destinations().slowJobs().get(line.queue);
        Forwarding copy = Forwarding.of(job, slow, context.deployment().isScheduling() ? route : null);
        if (copy.fits()) {
            copy.send(transactions, Math.floorMod(forwarded[line.queue]++, slow.partitions()));
        } else {
            Problem problem =
                    new Problem(ErrorCode.TOO_LARGE, "the job is past " + slow.describeLimit()).at(job.describePlace());
            transactions.publish(Reply.to(
                    job,
                    Result.error(job.decode().identity(), problem),
                    transactions.destinations(),
                    new ResultEncoder()));
        }
    }
}
