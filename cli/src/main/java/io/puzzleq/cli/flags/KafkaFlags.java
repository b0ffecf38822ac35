package io.puzzleq.cli.flags;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where Kafka is, and how missing topics are created. */
public final class KafkaFlags {
    private static final String DEFAULT_SERVER = "localhost:9092";

    @Option(
            names = "--bootstrap-server",
            paramLabel = "HOST:PORT",
            order = 50,
            defaultValue = "${env:PUZZLEQ_BOOTSTRAP_SERVER}",
            description = "Default: PUZZLEQ_BOOTSTRAP_SERVER, or " + DEFAULT_SERVER + ".")
    private @Nullable String bootstrapServer;

    @Option(
            names = "--command-config",
            paramLabel = "FILE",
            order = 51,
            defaultValue = "${env:PUZZLEQ_COMMAND_CONFIG}",
            description = "Kafka client properties: TLS, SASL, tuning. Default: PUZZLEQ_COMMAND_CONFIG.")
    private @Nullable String commandConfig;

    @Option(
            names = "--topic-prefix",
            paramLabel = "PREFIX",
            order = 52,
            defaultValue = "${env:PUZZLEQ_TOPIC_PREFIX}",
            description =
                    "The start of every topic, group and transactional id. Default: PUZZLEQ_TOPIC_PREFIX, or puzzleq.")
    private @Nullable String topicPrefix;

    @Option(
            names = "--partitions",
            paramLabel = "N",
            order = 53,
            defaultValue = "${env:PUZZLEQ_PARTITIONS:-24}",
            description = "For new topics: the most workers that one batch can use. Default: 24.")
    private int partitions;

    @Option(
            names = "--replication-factor",
            paramLabel = "N",
            order = 54,
            defaultValue = "${env:PUZZLEQ_REPLICATION_FACTOR}",
            description =
                    "For new topics: the number of replicas. Default: 3, or one for each broker if there are fewer.")
    private @Nullable Short replicationFactor;

    @Option(
            names = "--max-record-bytes",
            paramLabel = "N",
            order = 55,
            defaultValue = "${env:PUZZLEQ_MAX_RECORD_BYTES:-" + TopicLayout.RECORD_LIMIT + "}",
            description = "For new topics: the largest job or result. Default: 48 MiB.")
    private int maxRecordBytes;

    public KafkaSettings settings(int queues, Set<String> explicitLayout) throws IOException {
        Map<String, String> user = new HashMap<>();
        if (commandConfig != null && !commandConfig.isEmpty()) {
            Properties file = new Properties();
            // Windows editors start a file with a byte-order mark, which would hide its first setting.
            file.load(new StringReader(
                    new String(Files.readAllBytes(Path.of(commandConfig)), UTF_8).replaceFirst("^\uFEFF", "")));
            file.stringPropertyNames().forEach(key -> user.put(key, file.getProperty(key)));
        }
        String servers = bootstrapServer == null || bootstrapServer.isEmpty()
                ? user.getOrDefault("bootstrap.servers", DEFAULT_SERVER)
                : bootstrapServer;
        TopicNames topics =
                topicPrefix == null || topicPrefix.isEmpty() ? TopicNames.DEFAULT : new TopicNames(topicPrefix);
        return new KafkaSettings(
                servers,
                user,
                topics,
                new TopicLayout(partitions, queues, replicationFactor, maxRecordBytes),
                explicitLayout);
    }
}
