package io.puzzleq.cli.broker;

import io.puzzleq.kafka.client.KafkaFailures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.Admin;

/** An embedded broker on a free port, whose data is deleted when it is closed. */
public final class TemporaryBroker implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final Path dataDir = Files.createTempDirectory("puzzleq-run-");
    private final EmbeddedBroker broker;

    public TemporaryBroker() throws IOException {
        try {
            broker = new EmbeddedBroker(dataDir, 0, null, false);
        } catch (IOException | RuntimeException e) {
            PathUtils.deleteDirectory(dataDir);
            throw e;
        }
    }

    public String bootstrapServers() {
        return broker.bootstrapServers();
    }

    /** Kafka writes every topic to disk as it shuts down, which takes a second for each million jobs. This spares it that. */
    public void deleteTopics() {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", bootstrapServers()))) {
            KafkaFailures.await(
                    admin.deleteTopics(KafkaFailures.await(admin.listTopics().names(), TIMEOUT))
                            .all(),
                    TIMEOUT);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            broker.close();
        } finally {
            PathUtils.deleteDirectory(dataDir);
        }
    }
}
