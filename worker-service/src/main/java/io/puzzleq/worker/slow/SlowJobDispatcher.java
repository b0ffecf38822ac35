package io.puzzleq.worker.slow;

import io.puzzleq.worker.lane.AttemptLimit;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.lane.QueueScheduler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Starts, holds, resumes and stops slow jobs, as the {@link QueueScheduler} decides. Only the lane's own thread calls it. */
final class SlowJobDispatcher {
    /**
     * A running job counts as this much time of its queue in advance. Otherwise threads that become free together would all go
     * to one queue.
     */
    private static final long RESERVED_NANOS_PER_JOB = 1_000_000_000;

    /** A job that is held for this long moves to a worker that has a free thread. */
    private static final long MAX_HOLD_BESIDE_IDLE_WORKER_NANOS = 1_000_000_000;

    private final LaneContext context;
    private final SlowLaneState state;
    private final SlowJobRunner runner;
    private final QueueScheduler scheduler;
    private final Predicate<SlowJob> isSafeToRead;

    SlowJobDispatcher(
            LaneContext context,
            SlowLaneState state,
            SlowJobRunner runner,
            QueueScheduler scheduler,
            Predicate<SlowJob> isSafeToRead) {
        this.context = context;
        this.state = state;
        this.runner = runner;
        this.scheduler = scheduler;
        this.isSafeToRead = isSafeToRead;
    }

    int[] countByQueue(List<SlowTask> tasks) {
        int[] counts = new int[state.queues()];
        tasks.forEach(task -> counts[task.queue]++);
        return counts;
    }

    /** Returns the jobs that are now marked as running. The lane commits that, and then starts them. */
    List<SlowJob> dispatch() {
        int[] working = countByQueue(runner.running().stream()
                .filter(task -> !task.isWaitingForMemory())
                .toList());
        int[] unserved = countByQueue(runner.unfinished().stream()
                .filter(task -> task.isHeld() || task.isWaitingForMemory())
                .toList());
        scheduler.chargeThreads(queue -> working[queue]);
        scheduler.settle(queue -> unserved[queue] > 0 || state.hasWaiting(queue));
        freeMemory();
        releaseHeldJobForIdleWorker();

        List<SlowJob> starts = new ArrayList<>();
        if (runner.running().stream().noneMatch(SlowTask::mustRunAlone)) {
            fillThreads(starts);
        }
        runner.resizePool();
        if (!runner.isAnsweringCancelledJob()) {
            state.waiting().stream()
                    .filter(job -> context.isCancelled(job.record) && isSafeToRead.test(job) && state.mayFinish(job))
                    .findFirst()
                    .ifPresent(job -> start(job, starts));
        }
        return starts;
    }

    private void start(SlowJob job, List<SlowJob> starts) {
        state.setState(job, SlowJob.State.RUNNING);
        starts.add(job);
    }

    private void fillThreads(List<SlowJob> starts) {
        while (true) {
            List<List<SlowJob>> startable =
                    IntStream.range(0, state.queues()).mapToObj(this::startable).toList();
            SlowJob suspect = startable.stream()
                    .flatMap(List::stream)
                    .filter(job -> job.action() != AttemptLimit.Action.RUN)
                    .findFirst()
                    .orElse(null);
            if (suspect == null ? !startOrResumeOne(startable, starts) : !startSuspect(suspect, starts)) {
                return;
            }
        }
    }

    private List<SlowJob> startable(int queue) {
        long now = context.time().nanos();
        return state.startable(queue).stream()
                .filter(job -> isSafeToRead.test(job) && !context.isCancelled(job.record) && !job.inGracePeriod(now))
                .toList();
    }

    /** A job at or near the attempt limit goes first. Returns whether others may start after it. */
    private boolean startSuspect(SlowJob job, List<SlowJob> starts) {
        if (job.mustRunAlone()) {
            stop(runner.unfinished());
        }
        if (runner.running().size() + starts.size() >= (job.mustRunAlone() ? 1 : context.threads())) {
            return false;
        }
        start(job, starts);
        return !job.mustRunAlone();
    }

    /** Returns false if no job can get a thread. */
    private boolean startOrResumeOne(List<List<SlowJob>> startable, List<SlowJob> starts) {
        List<SlowTask> running = runner.running();
        int[] held = countByQueue(runner.held());
        int[] threads = countByQueue(running);
        starts.forEach(job -> threads[job.queue]++);
        int queue = scheduler.next(
                it -> held[it] > 0, it -> !startable.get(it).isEmpty(), it -> threads[it] * RESERVED_NANOS_PER_JOB);
        if (queue < 0 || running.size() + starts.size() >= context.threads() && !takeThreadFor(queue, running)) {
            return false;
        }
        if (held[queue] > 0) {
            runner.held().stream()
                    .filter(task -> task.queue == queue)
                    .findFirst()
                    .ifPresent(task -> task.setHeld(false));
        } else {
            start(
                    SlowJobOrder.next(
                            startable.get(queue),
                            context.threads(),
                            context.threads() + context.peers().threads()),
                    starts);
        }
        return true;
    }

    /** Holds the youngest job of the queue that gives way. */
    private boolean takeThreadFor(int queue, List<SlowTask> running) {
        int[] threads = countByQueue(running);
        int other = scheduler.queueThatGivesWayTo(queue, it -> threads[it] > 0);
        running.stream()
                .filter(task -> task.queue == other)
                .reduce((older, younger) -> younger)
                .ifPresent(task -> task.setHeld(true));
        return other >= 0;
    }

    /** Stops at most one job at a time, because that may free enough. */
    private void freeMemory() {
        for (SlowTask waiter : runner.running()) {
            List<SlowTask> youngestFirst =
                    waiter.isWaitingForMemory() ? new ArrayList<>(runner.unfinished()) : new ArrayList<>();
            Collections.reverse(youngestFirst);
            for (SlowTask other : youngestFirst) {
                QueueScheduler.MemoryVerdict verdict = other != waiter && other.usesOrAwaitsMemory()
                        ? scheduler.onMemoryWait(waiter.queue, other.queue, other.isHeld())
                        : QueueScheduler.MemoryVerdict.KEEP_WAITING;
                if (verdict != QueueScheduler.MemoryVerdict.KEEP_WAITING) {
                    stop(List.of(verdict == QueueScheduler.MemoryVerdict.STOP_THE_OTHER ? other : waiter));
                    return;
                }
            }
        }
    }

    /** Only a waiting job can be handed over, so a held one is stopped if there is no other to give. */
    private void releaseHeldJobForIdleWorker() {
        runner.held().stream()
                .filter(task -> task.nanosHeld() > MAX_HOLD_BESIDE_IDLE_WORKER_NANOS
                        && state.waiting().isEmpty())
                .filter(task -> context.peers().live().stream()
                        .flatMap(peer -> peer.inboxes().stream())
                        .anyMatch(inbox -> inbox.hasFreeThreads() && inbox.queue() == task.queue))
                .findFirst()
                .ifPresent(task -> stop(List.of(task)));
    }

    /** The jobs wait again, and go on later from their checkpoints. One that ends meanwhile keeps its result. */
    private void stop(List<SlowTask> tasks) {
        runner.stopAndSave(tasks::contains);
        for (SlowTask task : tasks) {
            SlowJob job = state.find(task.partition, task.offset());
            if (job != null && !runner.all().contains(task)) {
                state.setState(job, SlowJob.State.WAITING);
            }
        }
    }
}
