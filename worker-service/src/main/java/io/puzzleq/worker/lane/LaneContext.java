package io.puzzleq.worker.lane;

import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import io.puzzleq.worker.metrics.WorkerMetrics;
import io.puzzleq.worker.peers.PeerRegistry;
import io.puzzleq.worker.record.JobRecord;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * What the lanes of one process have in common.
 *
 * @param worker the process's id
 * @param threads in each lane
 * @param latestDeployment always of the same topics, but their partitions can grow
 * @param commitInterval longer means fewer transactions, later results and more rework after a crash
 * @param slowMemory for the slow lane's jobs; the fast lane has its own
 * @param isCancelled asked with a batch's id
 */
public record LaneContext(
        String worker,
        int threads,
        Supplier<Deployment> latestDeployment,
        KafkaClientFactory clients,
        Duration commitInterval,
        MemoryBudget slowMemory,
        Predicate<String> isCancelled,
        PeerRegistry peers,
        WorkerMetrics metrics) {

    public Deployment deployment() {
        return latestDeployment.get();
    }

    public TopicNames topics() {
        return deployment().topics();
    }

    public boolean isCancelled(JobRecord job) {
        return job.batchKey() != null && isCancelled.test(job.batchKey().batch());
    }
}
