package io.puzzleq.cli.command.deployment;

import io.puzzleq.cli.command.KafkaCommand;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicConfigs;
import io.puzzleq.kafka.record.DeploymentSettings;
import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Create the topics, or grow them to --queues and --partitions, and print what"
                + " is there. It is safe to repeat, and while workers run.",
        footer = "  puzzleq setup --partitions 48")
public final class SetupCommand extends KafkaCommand {
    @Option(
            names = "--queues",
            paramLabel = "N",
            description =
                    "How many batches can share the workers evenly, up to 16. Default: as there are, and 4 at first.")
    private @Nullable Integer queues;

    @Option(
            names = "--results-retention",
            paramLabel = "TIME",
            description =
                    "How long results are kept after their batch's end, such as 90m, 12h, 30d or forever. Default: as it is, at first the broker's.")
    private @Nullable String resultsRetention;

    @Option(
            names = "--compression",
            paramLabel = "CODEC",
            description =
                    "How jobs and results are stored from now on: none, gzip, lz4 or zstd. Default: as it is, and none at first.")
    private @Nullable Compression compression;

    public SetupCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int queues() {
        return queues == null ? super.queues() : queues;
    }

    /** This command grows existing topics, so --partitions always counts. The others count for any queue that it adds. */
    @Override
    protected List<String> flagsForNewTopics() {
        return queues == null ? List.of("replicationFactor", "maxRecordBytes") : List.of();
    }

    @Override
    public int run(KafkaSettings settings) throws IOException {
        Duration retention = resultsRetention == null ? null : parse(resultsRetention);
        try (ClusterConnection cluster = ClusterConnection.connect(settings)) {
            Deployment deployment = cluster.setUp(
                    queues, wasGiven("--partitions") ? settings.layout().partitions() : null);
            TopicConfigs configs = cluster.configs();
            if (retention != null) {
                configs.setResultRetention(retention);
            }
            Compression inUse = applyCompression(cluster);
            Map<String, Integer> replicas =
                    configs.replicas(List.copyOf(deployment.existing().keySet()));
            print(deployment, replicas);
            Duration kept = retention != null ? retention : configs.resultRetention();
            if (kept != null) {
                terminal.println(
                        "\nResults are kept " + (kept.isNegative() ? "for ever." : "for " + format(kept) + "."));
            }
            if (inUse != Compression.NONE) {
                terminal.println("Records are compressed with " + inUse + ".");
            }

            for (String topic : configs.compactedTopicsWithShortMarkerRetention()) {
                terminal.report(topic
                        + " is replicated and has a delete.retention.ms under a day, so a replica that was away can miss"
                        + " the end of a transaction. Restore Kafka's default: kafka-configs.sh --bootstrap-server "
                        + settings.bootstrapServers()
                        + " --alter --topic " + topic + " --delete-config delete.retention.ms");
            }
            return checkReplicas(settings.layout().replicationFactor(), replicas);
        }
    }

    private int checkReplicas(@Nullable Short wanted, Map<String, Integer> replicas) {
        List<String> tooFew = replicas.entrySet().stream()
                .filter(topic -> wanted != null && topic.getValue() < wanted)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        if (tooFew.isEmpty()) {
            return ExitStatus.OK;
        }
        terminal.report("these topics have fewer than the " + wanted + " replicas that were asked for: "
                + String.join(", ", tooFew)
                + ". Add replicas with kafka-reassign-partitions.sh, and then raise min.insync.replicas");
        return ExitStatus.KAFKA_UNAVAILABLE;
    }

    /** The stored compression is applied again, for the sake of topics that were added since. Returns the one in use. */
    private Compression applyCompression(ClusterConnection cluster) {
        try (BatchService batches = new BatchService(cluster, DeploymentSettings.KEY)) {
            Compression wanted = compression != null ? compression : storedCompression(batches);
            if (compression != null || wanted != Compression.NONE) {
                batches.setCompression(wanted);
            }
            return wanted;
        }
    }

    /** Whoever only creates topics needs no right to read them. */
    private static Compression storedCompression(BatchService batches) {
        try {
            return batches.compression();
        } catch (TopicAuthorizationException mayNotRead) {
            return Compression.NONE;
        }
    }

    /** A bare number is refused, because if it were read as milliseconds it would delete every result. */
    private Duration parse(String time) {
        String text = time.toLowerCase(Locale.ROOT);
        if (text.equals("forever")) {
            return Duration.ofMillis(-1);
        }
        require(
                text.matches("[1-9]\\d{0,5}[smhd]"),
                "--results-retention is a number with s, m, h or d, such as 30d, or forever");
        return Duration.parse((text.endsWith("d") ? "P" : "PT") + text);
    }

    private static String format(Duration time) {
        return time.toDaysPart() > 0 && time.toSeconds() % 86_400 == 0
                ? time.toDays() + "d"
                : time.toString().substring(2).toLowerCase(Locale.ROOT);
    }

    private void print(Deployment deployment, Map<String, Integer> replicas) throws IOException {
        TopicNames topics = deployment.topics();
        terminal.println("The deployment has " + deployment.queues()
                + (deployment.queues() == 1 ? " queue." : " queues.") + " Scale workers on the lag of these groups.\n");
        int width = deployment.existing().keySet().stream()
                .mapToInt(String::length)
                .max()
                .orElse(1);
        String layout = "%-" + width + "s  %10s  %8s  %s";
        terminal.println(String.format(Locale.ROOT, layout, "TOPIC", "PARTITIONS", "REPLICAS", "GROUP"));
        for (Map.Entry<String, Deployment.Topic> topic : deployment.existing().entrySet()) {
            String name = topic.getKey();
            String group = TopicNames.isSlow(name) ? topics.backlogGroup() : topics.fastGroup();
            terminal.println(String.format(
                            Locale.ROOT,
                            layout,
                            name,
                            topic.getValue().partitions(),
                            replicas.get(name),
                            deployment.jobTopics().contains(name) ? group : "")
                    .stripTrailing());
        }
    }
}
