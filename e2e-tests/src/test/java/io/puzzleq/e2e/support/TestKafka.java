package io.puzzleq.e2e.support;

import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.UUID;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.utility.DockerImageName;

/** The Kafka that tests share: a container wherever Docker answers, else the embedded broker. */
final class TestKafka {
    private static String servers;

    private TestKafka() {}

    /** A sandbox with topics of its own. */
    static Sandbox sandbox() throws Exception {
        return new Sandbox()
                .env("PUZZLEQ_BOOTSTRAP_SERVER", servers())
                .env("PUZZLEQ_TOPIC_PREFIX", "test-" + UUID.randomUUID())
                .env("PUZZLEQ_PARTITIONS", "2")
                .env("JAVA_OPTS", "-XX:TieredStopAtLevel=1"); // short-lived processes start sooner
    }

    private static synchronized String servers() throws Exception {
        if (servers == null) {
            String choice = System.getProperty("puzzleq.kafka", "auto");
            if (choice.matches("\\d+\\.\\d+\\.\\d+")) {
                servers = startStock(choice);
                return servers;
            }
            boolean container = switch (choice) {
                case "container" -> true;
                case "embedded" -> false;
                case "auto" -> DockerClientFactory.instance().isDockerAvailable();
                default ->
                    throw new IllegalArgumentException(
                            "puzzleq.kafka is auto, container, embedded or a version, not " + choice);
            };
            servers = container
                    ? startContainer()
                    : startEmbedded(choice.equals("auto") ? "no Docker engine answers" : "it was asked for");
        }
        return servers;
    }

    private static String startContainer() {
        String image = System.getenv().getOrDefault("KAFKA_IMAGE", "apache/kafka:4.4.0");
        System.out.println("End-to-end tests run on Testcontainers, with the image " + image);
        KafkaContainer kafka = new KafkaContainer(
                        DockerImageName.parse(image).asCompatibleSubstituteFor("apache/kafka"))
                .withEnv("KAFKA_TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS", "1000")
                .withEnv("KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS", "1");
        kafka.start();
        Runtime.getRuntime().addShutdownHook(new Thread(kafka::stop));
        return kafka.getBootstrapServers();
    }

    private static String startEmbedded(String reason) throws Exception {
        System.out.println("End-to-end tests run on the embedded broker, because " + reason);
        Sandbox home = lastingSandbox();
        home.broker(0);
        return home.settings().bootstrapServers();
    }

    private static String startStock(String version) throws Exception {
        System.out.println("End-to-end tests run on Kafka " + version);
        Sandbox home = lastingSandbox();
        KafkaNodes.start(
                home,
                1,
                "transaction.abort.timed.out.transaction.cleanup.interval.ms=1000",
                KafkaNodes.classPathOf(version));
        return home.settings().bootstrapServers();
    }

    private static Sandbox lastingSandbox() {
        Sandbox home = new Sandbox().env("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                home.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        return home;
    }
}
