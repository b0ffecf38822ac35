package io.puzzleq.ingest.http;

import static java.util.Objects.requireNonNull;

import io.javalin.http.Context;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.status.BatchMonitor;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.topic.Deployment;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The service's connection to Kafka, made when first needed, so that the service can be up while Kafka is not. */
final class LazyKafkaConnection implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private record Connection(
            ClusterConnection cluster, BatchService batches, BatchMonitor monitor, Deployment deployment)
            implements AutoCloseable {
        @Override
        public void close() {
            cluster.close();
            batches.close();
        }
    }

    private final KafkaSettings settings;
    private final AtomicReference<@Nullable Connection> connection = new AtomicReference<>();

    LazyKafkaConnection(KafkaSettings settings) {
        this.settings = settings;
    }

    /** Routes reach the batches only through this, so each gets its caller's view of them. */
    BatchService batchesFor(Context context) {
        return batches().seenBy(AccessControl.callerOf(context));
    }

    /** Throws within seconds unless Kafka answers. */
    void check() {
        batches();
    }

    /**
     * Throws within seconds unless Kafka answers. No lock is held meanwhile, so the waits of several requests don't add
     * up.
     */
    private BatchService batches() {
        Connection known = connection.get();
        if (known != null && known.deployment.isIntactIn(known.cluster.deployment(TIMEOUT))) {
            return known.batches;
        }
        // The topics are new or have been replaced, so whatever was read from the old ones is dropped.
        ClusterConnection cluster = ClusterConnection.connect(settings, TIMEOUT);
        BatchService batches = new BatchService(cluster);
        Connection fresh = new Connection(cluster, batches, batches.newMonitor(), cluster.deploymentAtStart());
        if (!connection.compareAndSet(known, fresh)) {
            fresh.close();
            return batches();
        }
        if (known != null) {
            known.close();
        }
        return fresh.batches;
    }

    /** Unlike {@link #batches}, this never creates a deleted topic again. */
    BatchMonitor monitor() {
        if (connection.get() == null) {
            batches();
        }
        return requireNonNull(connection.get()).monitor;
    }

    @Override
    public void close() {
        Connection known = connection.getAndSet(null);
        if (known != null) {
            known.close();
        }
    }
}
