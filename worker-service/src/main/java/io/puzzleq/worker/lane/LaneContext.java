package io.puzzleq.worker.lane;

import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import io.puzzleq.worker.metrics.WorkerMetrics;
import io.puzzleq.worker.peers.PeerRegistry;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.store.CheckpointStore;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * What the lanes of one worker share.
 *
 * @param worker the worker's id
 * @param threads how many threads each lane has
 * @param latestDeployment always has the same topics, but their partition counts can grow
 * @param commitInterval longer means fewer transactions, later results and more rework after a crash
 * @param slowMemory the heap for the slow lane's jobs. The fast lane has a budget of its own
 * @param isCancelled tests a batch's id
 */
public record LaneContext(
        String worker,
        int threads,
        Supplier<Deployment> latestDeployment,
        KafkaClientFactory clients,
        CheckpointStore checkpoints,
        ReplyTopics replyTopics,
        Duration commitInterval,
        MemoryBudget slowMemory,
        Predicate<String> isCancelled,
        Supplier<Compression> compression,
        PeerRegistry peers,
        WorkerMetrics metrics,
        TimeSource time) {

    public Deployment deployment() {
        return latestDeployment.get();
    }

    public TopicNames topics() {
        return deployment().topics();
    }

    /** A lane knows each queue by its place in {@link Deployment#allQueues}. */
    public QueueScheduler newScheduler() {
        List<Integer> queues = deployment().allQueues();
        return new QueueScheduler(
                queues.size(),
                place -> QueueScheduler.Level.of(queues.get(place), peers.priorityOf(queues.get(place))),
                time);
    }

    public boolean isCancelled(JobRecord job) {
        return job.batchKey() != null && isCancelled.test(job.batchKey().batch());
    }
}
