package io.puzzleq.cli;

import io.puzzleq.ingest.BatchException;
import io.puzzleq.kafka.BadSettings;
import io.puzzleq.kafka.Failures;
import io.puzzleq.kafka.KafkaSettings;
import io.puzzleq.kafka.TopicLayout;
import io.puzzleq.kafka.TopicReplaced;
import java.io.IOException;
import org.apache.kafka.common.KafkaException;
import picocli.CommandLine.Mixin;

/** A command that talks to a Kafka that someone else runs. */
abstract class KafkaCommand extends BaseCommand {
    @Mixin
    private KafkaFlags kafka = new KafkaFlags();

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
        String servers = "";
        try {
            KafkaSettings settings = kafka.settings(queues());
            servers = settings.bootstrapServers();
            return run(settings);
        } catch (BadSettings | BatchException e) {
            return fail(Exit.WRONG_CALL, String.valueOf(e.getMessage()));
        } catch (KafkaException e) {
            if (Failures.rootCause(e) instanceof BadSettings cause) {
                return fail(Exit.WRONG_CALL, String.valueOf(cause.getMessage()));
            }
            String hint = Failures.isRefusal(e) || Failures.has(e, TopicReplaced.class)
                    ? ""
                    : ". Check --bootstrap-server, or start one with: puzzleq broker";
            return fail(Exit.NO_KAFKA, Failures.describe(e, servers) + hint + advice());
        }
    }
}
