package io.puzzleq.worker.slow;

import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.record.WorkerAnnouncement.Inbox;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.worker.lane.QueueScheduler;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Decides which waiting slow jobs to hand over to which other worker, and how many this worker asks for. */
final class SlowJobBalancer {
    /** A job moves twice only if an announcement was out of date, so this limit is rarely reached. */
    static final int MAX_HAND_OVERS = 16;

    /** A thread that asks for jobs gets about this much work if there is plenty, because asking takes a while. */
    private static final long MILLIS_PER_THREAD = 1000;

    /** A worker gets no more jobs until it has read the last ones that we sent it, or until this time has passed. */
    private static final long CONFIRMATION_TIMEOUT_NANOS = 5_000_000_000L;

    /** Sends jobs to another partition of their topic. */
    interface Sender {
        /** Returns the offset of the last one that it sent, or -1. */
        long send(List<SlowJob> jobs, int partition);
    }

    private record PendingHandOver(int queue, int partition, long lastOffset, long sentAt) {
        boolean isUnconfirmedBy(WorkerAnnouncement peer) {
            return peer.inboxes().stream()
                    .anyMatch(inbox ->
                            inbox.queue() == queue && inbox.partition() == partition && inbox.position() <= lastOffset);
        }
    }

    private final SlowLaneState state;
    private final QueueScheduler scheduler;
    private final int threads;
    private final long heapBytes;
    private final TimeSource time;
    private final Map<String, PendingHandOver> pending = new HashMap<>();

    SlowJobBalancer(SlowLaneState state, QueueScheduler scheduler, int threads, long heapBytes, TimeSource time) {
        this.state = state;
        this.scheduler = scheduler;
        this.threads = threads;
        this.heapBytes = heapBytes;
        this.time = time;
    }

    /**
     * A worker with free threads asks for jobs of any queue. A busy one asks only for a queue that has too few jobs
     * here to get its fair share of the threads.
     *
     * @param running the number of running jobs of each queue
     */
    List<Inbox> inboxes(int[] running) {
        int free = threads - IntStream.of(running).sum();
        List<Inbox> inboxes = new ArrayList<>();
        for (int queue = 0; queue < running.length; queue++) {
            if (free > 0 && state.hasWaiting(queue)) {
                return List.of(); // A job that must run alone is waiting for the other threads to finish.
            }
            SlowPartitionState inbox = state.inbox(queue);
            int wanted = free > 0 ? free : fairThreads(queue) - running[queue];
            if (inbox != null && wanted > 0 && !state.hasWaiting(queue)) {
                inboxes.add(new Inbox(queue, inbox.partition.partition(), inbox.position(), wanted, free > 0));
            }
        }
        return inboxes;
    }

    private int fairThreads(int queue) {
        return scheduler.fairThreads(queue, state::hasJobs, threads);
    }

    /** Call this after starting every job that can start here. */
    void offerTo(List<WorkerAnnouncement> peers, Sender sender) {
        pending.values().removeIf(handOver -> time.nanos() - handOver.sentAt > CONFIRMATION_TIMEOUT_NANOS);
        for (boolean hasFreeThreads : new boolean[] {true, false}) {
            for (WorkerAnnouncement peer : peers) {
                PendingHandOver last = pending.get(peer.profile().id());
                if (last == null || !last.isUnconfirmedBy(peer)) {
                    offerTo(peer, hasFreeThreads, sender);
                }
            }
        }
    }

    private void offerTo(WorkerAnnouncement peer, boolean hasFreeThreads, Sender sender) {
        List<Inbox> inboxes = peer.inboxes().stream()
                .filter(inbox -> inbox.hasFreeThreads() == hasFreeThreads
                        && inbox.queue() >= 0
                        && inbox.queue() < state.queues())
                .sorted(Comparator.comparing(Inbox::queue, scheduler.inOrderOfTurn()))
                .toList();
        for (Inbox inbox : inboxes) {
            List<SlowJob> jobs = choose(peer, inbox);
            long lastOffset = jobs.isEmpty() ? -1 : sender.send(jobs, inbox.partition());
            if (lastOffset >= 0) {
                pending.put(
                        peer.profile().id(),
                        new PendingHandOver(inbox.queue(), inbox.partition(), lastOffset, time.nanos()));
                return;
            }
        }
    }

    private List<SlowJob> choose(WorkerAnnouncement peer, Inbox inbox) {
        List<SlowJob> waiting = state.waiting(inbox.queue());
        // We keep our own share back from a busy worker, or jobs would move back and forth.
        int spare = waiting.size() - (inbox.hasFreeThreads() ? 0 : fairThreads(inbox.queue()));
        if (spare <= 0) {
            return List.of();
        }
        int theirThreads = peer.profile().threads();
        long theirPart = (long) waiting.size() * theirThreads / Math.max(1, theirThreads + threads);
        long theirHeap = peer.profile().heapMaxBytes();
        waiting.removeIf(job -> job.slowHeader.handOvers() >= MAX_HAND_OVERS
                || job.mustRunAlone() && !peer.running().isEmpty()
                || theirHeap < heapBytes && job.slowHeader.minHeapBytes() > theirHeap / 3);
        waiting.sort(SlowJobOrder.OLDEST_FIRST);
        List<SlowJob> chosen = new ArrayList<>();
        long millis = 0;
        for (SlowJob job : waiting.subList(0, Math.min(spare, waiting.size()))) {
            if (chosen.size() >= inbox.wanted()
                    && (chosen.size() >= theirPart || millis >= inbox.wanted() * MILLIS_PER_THREAD)) {
                break;
            }
            chosen.add(job);
            millis += job.slowHeader.estimatedMillis();
        }
        return chosen;
    }
}
