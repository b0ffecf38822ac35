package io.puzzleq.worker;

import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.jobs.solve.Threads;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.worker.metrics.LagGauge;
import io.puzzleq.worker.metrics.MetricsServer;
import io.puzzleq.worker.metrics.WorkerMetrics;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A worker process. It keeps a {@link WorkerRuntime} at work on the current topics, and reports why if it gets no work.
 */
public final class Worker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);
    private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(2);

    /**
     * A worker that joins has no partitions until the others have given some up, so it waits this long before it warns.
     */
    private static final int MIN_CHECKS_WITHOUT_PARTITIONS = 3;

    /**
     * If another worker has died, that takes a session timeout. So it waits this long, unless there are known to be
     * more workers than partitions.
     */
    private static final int MAX_CHECKS_WITHOUT_PARTITIONS = 8;

    private final ClusterConnection cluster;
    private final WorkerRuntime.SharedResources resources;
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final CountDownLatch closing = new CountDownLatch(1);
    private volatile @Nullable WorkerRuntime runtime;
    private boolean kafkaIsDown;
    private int checksWithoutPartitions;
    private boolean warnedOfIdleness;

    /** Starts working. The caller closes the cluster, after the worker. */
    public Worker(ClusterConnection cluster, int threadsPerLane, String version, @Nullable MetricsServer server) {
        this.cluster = cluster;
        Deployment deployment = cluster.prepareForWorkers();
        long heap = Runtime.getRuntime().maxMemory();
        MemoryBudget slowMemory = MemoryBudget.ofHeap();
        WorkerMetrics metrics = new WorkerMetrics(server == null ? null : server.registry(), TimeSource.SYSTEM);
        resources = new WorkerRuntime.SharedResources(
                new WorkerAnnouncement.Profile(newId(), host(), version, threadsPerLane, heap),
                new MemoryBudget(heap / 8),
                slowMemory,
                metrics,
                TimeSource.SYSTEM,
                failure::complete);
        runtime = new WorkerRuntime(cluster, deployment, resources);
        metrics.registerGauges(slowMemory, new LagGauge(cluster, this::partitions));
        if (server != null) {
            server.attach(this::whyNotReady, this::whyNotHealthy);
        }

        Threads.named("puzzleq-watch").newThread(this::monitorTopics).start();
    }

    /** The id is short, because commit metadata lists the workers that started each open job. */
    private static String newId() {
        return Long.toString(new SecureRandom().nextLong(1L << 37, 1L << 41), Character.MAX_RADIX);
    }

    private static String host() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "unknown";
        }
    }

    public String id() {
        return resources.profile().id();
    }

    /** Completes if a lane can't go on, as when Kafka refuses us. */
    public CompletableFuture<Throwable> failure() {
        return failure;
    }

    private void monitorTopics() {
        try {
            while (!closing.await(CHECK_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    Deployment now = cluster.deployment(CHECK_TIMEOUT);
                    setKafkaDown(false);
                    applyDeployment(now);
                } catch (KafkaException e) {
                    if (KafkaFailures.isFatal(e)) {
                        throw e;
                    }
                    setKafkaDown(true);
                } catch (OutOfMemoryError e) {
                    LOG.debug("no memory to look at the topics for now", e);
                }
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            failure.complete(e);
        }
    }

    /** The lanes wait for Kafka silently, so this logs when it goes down and comes back. */
    private void setKafkaDown(boolean isDown) {
        WorkerRuntime current = runtime;
        if (current != null && (isDown || kafkaIsDown)) {
            current.discountOutage();
        }
        if (isDown != kafkaIsDown && closing.getCount() > 0) {
            LOG.warn(
                    isDown ? "Kafka at {} doesn't answer; waiting for it" : "Kafka at {} is back",
                    cluster.settings().bootstrapServers());
        }
        kafkaIsDown = isDown;
    }

    private void applyDeployment(Deployment now) {
        WorkerRuntime current = runtime;
        if (current != null && current.deployment().hasSameTopicsAs(now)) {
            current.updatePartitionCounts(now);
            warnIfIdle(current);
            resources.metrics().log.update(current.batchesWithRunningJobs());
            return;
        }
        if (current != null) {
            if (current.deployment().isIntactIn(now)) {
                LOG.info("topics were added; starting the lanes again");
            } else {
                LOG.warn("topics were deleted; forgetting all that was read of them, and going on once they exist");
            }
            runtime = null;
            current.close();
        }
        if (now.missing().isEmpty() && hasOrCreatesWorkerTopics(now)) {
            runtime = new WorkerRuntime(cluster, now, resources);
            if (closing.getCount() == 0) {
                close();
            }
        }
    }

    /**
     * A topic that is created here is used at the next check. An operator may be creating the topics by hand, so a worker
     * that lacks the right waits for this one as it does for the others.
     */
    private boolean hasOrCreatesWorkerTopics(Deployment now) {
        if (cluster.topics().ofWorkers().stream().allMatch(now::has)) {
            return true;
        }
        try {
            cluster.prepareForWorkers();
        } catch (TopicAuthorizationException e) {
            LOG.warn("waiting for a topic: {}", e.getMessage());
        }
        return false;
    }

    private void warnIfIdle(WorkerRuntime current) {
        Set<String> served =
                current.partitions().stream().map(TopicPartition::topic).collect(Collectors.toSet());
        List<String> unserved = current.deployment().jobTopics().stream()
                .filter(topic -> !served.contains(topic))
                .toList();
        checksWithoutPartitions = unserved.isEmpty() || !current.hasJoined() ? 0 : checksWithoutPartitions + 1;
        warnedOfIdleness &= !unserved.isEmpty();
        if (checksWithoutPartitions < MIN_CHECKS_WITHOUT_PARTITIONS || warnedOfIdleness) {
            return;
        }
        int partitions = current.deployment().partitions(unserved.get(0));
        if (current.knownWorkers() > partitions || checksWithoutPartitions >= MAX_CHECKS_WITHOUT_PARTITIONS) {
            warnedOfIdleness = true;
            LOG.warn(
                    "this worker has no partition of {}, and takes no jobs from there. There are more workers than"
                            + " partitions ({}); raise them with: puzzleq setup --partitions N",
                    String.join(", ", unserved),
                    partitions);
        }
    }

    private Set<TopicPartition> partitions() {
        WorkerRuntime current = runtime;
        return current == null ? Set.of() : current.partitions();
    }

    private @Nullable String whyNotReady() {
        WorkerRuntime current = runtime;
        try {
            Deployment now = cluster.deployment(CHECK_TIMEOUT);
            if (!now.missing().isEmpty()) {
                return "waiting for the topic " + now.missing().get(0);
            }
            return current != null && current.deployment().isIntactIn(now) && current.hasJoined()
                    ? null
                    : "joining the other workers";
        } catch (KafkaException e) {
            return "waiting for Kafka";
        }
    }

    private @Nullable String whyNotHealthy() {
        WorkerRuntime current = runtime;
        return current != null && current.isStuck() ? "a lane keeps failing without progress; the log has why" : null;
    }

    /** Commits what is finished, saves running searches and leaves the groups. */
    @Override
    public void close() {
        closing.countDown();
        WorkerRuntime current = runtime;
        if (current != null) {
            current.close();
        }
        resources.metrics().log.close();
    }
}
