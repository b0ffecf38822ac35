package io.puzzleq.ingest.submit;

import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.record.Urgency;
import io.puzzleq.kafka.status.BatchSnapshot;
import io.puzzleq.kafka.store.BatchTopicReader;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Picks the queue for a new batch: the one with the least work waiting. Only a small or a high batch may take the express
 * queue.
 */
final class QueueSelector {
    /** A batch that is still being submitted counts as this much more work than it has so far. */
    private static final double UNSENT_NANOS = 60e9;

    /**
     * Unfinished work in a queue.
     *
     * @param order the claim's offset on the batch topic, which settles a race between submits
     */
    record Claim(String batch, int queue, long order, double nanos) {
        static Claim of(BatchTopicReader.Outline outline, BatchSnapshot batch, Instant now) {
            Urgency urgency = batch.record().start().urgency();
            double unsent = !batch.isBeingSubmitted(now) ? 0 : urgency.isSmall() ? urgency.nanosPerJob() : UNSENT_NANOS;
            return new Claim(
                    batch.batch(),
                    outline.queue(),
                    outline.joinedQueueAt(),
                    (double) batch.unfinishedJobs() * urgency.nanosPerJob() + unsent);
        }
    }

    private QueueSelector() {}

    /**
     * Returns the queues that the batch may take, with the one that wins a tie first. A large batch leaves the express queue
     * to small ones if it can, and a low one leaves the first queue to raw jobs, which would share its priority.
     */
    static List<Integer> choices(Urgency urgency, Deployment deployment) {
        List<Integer> queues = IntStream.range(0, Math.max(1, deployment.queues()))
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        if (urgency.effectivePriority() == Priority.LOW) {
            Collections.reverse(queues);
        } else if (urgency.effectivePriority() == Priority.HIGH && deployment.hasExpressQueue()) {
            queues.add(urgency.isSmall() ? 0 : queues.size(), TopicNames.EXPRESS);
        }
        return queues;
    }

    /**
     * A batch that has claimed a queue keeps it, unless earlier claims that it had not seen make another one better.
     *
     * @param claims of all unfinished work, with this batch's if it has made one
     */
    static int of(String batch, Collection<Claim> claims, List<Integer> choices) {
        Claim own = claims.stream()
                .filter(claim -> claim.batch.equals(batch))
                .findAny()
                .orElse(null);
        double[] nanos = new double[TopicNames.EXPRESS + 1];
        for (Claim claim : claims) {
            boolean cameLater = own != null && claim.queue == own.queue && claim.order >= own.order;
            nanos[claim.queue] += cameLater ? 0 : claim.nanos;
        }
        int first = own == null || !choices.contains(own.queue) ? choices.get(0) : own.queue;
        return choices.stream().reduce(first, (best, it) -> nanos[it] < nanos[best] ? it : best);
    }
}
