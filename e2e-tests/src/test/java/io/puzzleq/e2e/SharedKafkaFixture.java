package io.puzzleq.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.BatchListener;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.BatchStatus;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.read.JobReaders;
import io.puzzleq.kafka.ClusterConnection;
import io.puzzleq.kafka.TopicNames;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test its own topics on the shared Kafka, and an eye on its batches. */
abstract class SharedKafkaFixture {
    Sandbox sandbox;
    TopicNames topics;
    private ClusterConnection cluster;
    private BatchService batches;

    @BeforeEach
    void openSandbox() throws Exception {
        sandbox = TestKafka.sandbox();
        topics = sandbox.settings().topics();
    }

    /** The first call creates any missing topic. */
    ClusterConnection cluster() {
        if (cluster == null) {
            cluster = ClusterConnection.connect(sandbox.settings());
            batches = new BatchService(cluster);
        }
        return cluster;
    }

    BatchService batches() {
        cluster();
        return batches;
    }

    void submit(String batch, String jobs) throws Exception {
        batches()
                .submit(
                        batch,
                        JobReaders.open("-", new ByteArrayInputStream(jobs.getBytes(UTF_8)), ReadOptions.NONE),
                        BatchListener.NONE);
    }

    BatchStatus awaitEnd(String batch) {
        PlainKafka.until(() -> batches().status(batch).state().isFinal());
        return batches().status(batch);
    }

    /** As retention would. */
    void deleteAll(String topic) throws Exception {
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            admin.deleteRecords(IntStream.range(0, 4)
                            .boxed()
                            .collect(Collectors.toMap(
                                    p -> new TopicPartition(topic, p), p -> RecordsToDelete.beforeOffset(-1))))
                    .all()
                    .get();
        }
    }

    @AfterEach
    void closeSandbox() throws IOException {
        if (cluster != null) {
            batches.close();
            cluster.close();
        }
        sandbox.close();
    }
}
