package io.puzzleq.cli;

import io.puzzleq.kafka.KafkaFailures;
import io.puzzleq.kafka.KafkaSettings;
import io.puzzleq.kafka.TopicLayout;
import io.puzzleq.kafka.TopicReplacedException;
import java.io.IOException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import picocli.CommandLine.Mixin;

/** A command that talks to a Kafka that someone else runs. */
abstract class KafkaCommand extends BaseCommand {
    @Mixin
    private KafkaFlags kafka = new KafkaFlags();

    private String servers = "";

    KafkaCommand(Terminal terminal) {
        super(terminal);
    }

    abstract int run(KafkaSettings settings) throws IOException, InterruptedException;

    /** For a new deployment. */
    int queues() {
        return TopicLayout.DEFAULT.queues();
    }

    /** What the user can do about a broker that has gone, beyond bringing it back. */
    String advice() {
        return "";
    }

    @Override
    final int run() throws IOException, InterruptedException {
        KafkaSettings settings = kafka.settings(queues());
        servers = settings.bootstrapServers();
        return run(settings);
    }

    @Override
    final String describeKafkaFailure(Throwable failure) {
        String hint = ". Check --bootstrap-server, or start one with: puzzleq broker";
        if (KafkaFailures.hasCause(failure, RecordTooLargeException.class)) {
            hint = "; give the topic's limit with --max-record-bytes";
        } else if (KafkaFailures.hasCause(failure, InvalidReplicationFactorException.class)) {
            hint = " Start the other brokers, or lower --replication-factor";
        } else if (KafkaFailures.isRefusal(failure) || KafkaFailures.hasCause(failure, TopicReplacedException.class)) {
            hint = "";
        }
        return KafkaFailures.describe(failure, servers) + hint + advice();
    }
}
