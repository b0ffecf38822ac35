package io.puzzleq.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.cli.InProcessCommand;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.submit.SubmitOptions;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.TopicNames;
import io.puzzleq.worker.Worker;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test its own topics on the shared Kafka, and a {@link BatchService} for them. */
public abstract class SharedKafkaFixture {
    public Sandbox sandbox;
    public TopicNames topics;
    private ClusterConnection cluster;
    private BatchService batches;
    private final List<Worker> workers = new ArrayList<>();

    @BeforeEach
    void openSandbox() throws Exception {
        sandbox = TestKafka.sandbox();
        topics = sandbox.settings().topics();
    }

    /** The first call creates any missing topic. */
    public ClusterConnection cluster() {
        if (cluster == null) {
            cluster = ClusterConnection.connect(sandbox.settings());
            batches = new BatchService(cluster);
        }
        return cluster;
    }

    public BatchService batches() {
        cluster();
        return batches;
    }

    /** Starts a worker in this JVM, which is far cheaper than a process. Use a process to test its flags, log or death. */
    public void startWorker(int threads) {
        workers.add(new Worker(cluster(), threads, "test", null));
    }

    public void stopWorkers() {
        workers.forEach(Worker::close);
        workers.clear();
    }

    public void submit(String batch, String jobs) throws Exception {
        submit(batch, jobs, SubmitOptions.NONE);
    }

    public void submit(String batch, String jobs, SubmitOptions options) throws Exception {
        batches()
                .submit(
                        batch,
                        JobReaders.open("-", new ByteArrayInputStream(jobs.getBytes(UTF_8)), ReadOptions.NONE),
                        List.of("-"),
                        options,
                        BatchListener.NONE);
    }

    /** Runs a command that uses Kafka to its end in this JVM, which is far cheaper than a process. */
    public InProcessCommand command(String... arguments) {
        cluster(); // The command would create missing topics with its own defaults.
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of(
                "--bootstrap-server", sandbox.settings().bootstrapServers(), "--topic-prefix", topics.prefix()));
        return InProcessCommand.run(all);
    }

    public String jobTopicOf(String batch) {
        try (BatchStore store = new BatchStore(cluster(), batch, TimeSource.SYSTEM)) {
            return topics.jobs(store.record(batch).location().queue());
        }
    }

    public BatchStatus awaitEnd(String batch) {
        PlainKafka.until(() -> batches().status(batch).state().isFinal());
        return batches().status(batch);
    }

    /** Deletes all records of a topic, as retention would. */
    public void deleteAll(String topic) throws Exception {
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            admin.deleteRecords(
                            admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic).partitions().stream()
                                    .collect(Collectors.toMap(
                                            p -> new TopicPartition(topic, p.partition()),
                                            p -> RecordsToDelete.beforeOffset(-1))))
                    .all()
                    .get();
        }
    }

    @AfterEach
    void closeSandbox() throws IOException {
        stopWorkers();
        if (cluster != null) {
            batches.close();
            cluster.close();
        }
        sandbox.close();
    }
}
