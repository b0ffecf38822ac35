package io.puzzleq.cli.command;

import io.puzzleq.cli.flags.FlagSyntax;
import io.puzzleq.cli.flags.KafkaFlags;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicReplacedException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import picocli.CommandLine.Mixin;

/** A command that talks to a Kafka that someone else runs. */
public abstract class KafkaCommand extends BaseCommand {
    @Mixin
    private KafkaFlags kafka = new KafkaFlags();

    private String servers = "";

    public KafkaCommand(Terminal terminal) {
        super(terminal);
    }

    public abstract int run(KafkaSettings settings) throws IOException, InterruptedException;

    /** How many queues a new deployment gets. */
    public int queues() {
        return TopicLayout.DEFAULT.queues();
    }

    /** The settings that have no effect once the topics exist. The user is told if one is given in vain. */
    protected List<String> flagsForNewTopics() {
        return List.of("partitions", "replicationFactor", "maxRecordBytes");
    }

    /** Advice that is added to the message when Kafka fails. */
    public String advice() {
        return "";
    }

    @Override
    public final int run() throws IOException, InterruptedException {
        KafkaSettings settings = kafka.settings(
                queues(),
                flagsForNewTopics().stream()
                        .filter(name -> wasGiven(FlagSyntax.name(name)))
                        .collect(Collectors.toSet()));
        servers = settings.bootstrapServers();
        return run(settings);
    }

    @Override
    public final String describeKafkaFailure(Throwable failure) {
        String hint = ". Check --bootstrap-server, or start one with: puzzleq broker";
        if (KafkaFailures.hasCause(failure, RecordTooLargeException.class)) {
            hint = "; give the topic's limit with --max-record-bytes";
        } else if (KafkaFailures.hasCause(failure, InvalidReplicationFactorException.class)) {
            hint = " Start the other brokers, or lower --replication-factor";
        } else if (KafkaFailures.isFatal(failure) || KafkaFailures.hasCause(failure, TopicReplacedException.class)) {
            hint = "";
        }
        return KafkaFailures.describe(failure, servers) + hint + advice();
    }
}
