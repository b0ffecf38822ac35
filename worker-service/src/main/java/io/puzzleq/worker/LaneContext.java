package io.puzzleq.worker;

import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.kafka.Deployment;
import io.puzzleq.kafka.TopicNames;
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
record LaneContext(
        String worker,
        int threads,
        Supplier<Deployment> latestDeployment,
        KafkaClientFactory connections,
        Duration commitInterval,
        MemoryBudget slowMemory,
        Predicate<String> isCancelled,
        PeerRegistry peers,
        WorkerMetrics metrics) {

    Deployment deployment() {
        return latestDeployment.get();
    }

    TopicNames topics() {
        return deployment().topics();
    }

    boolean isCancelled(JobRecord job) {
        return job.place() != null && isCancelled.test(job.place().batch());
    }
}
