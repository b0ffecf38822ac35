package io.puzzleq.ingest.status;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Who asks for something, which decides what they may see and do.
 *
 * @param name goes into the audit. Only an owner's name has no brackets
 * @param isOwner false for a caller who sees every batch
 */
public record Caller(String name, boolean isOwner) {
    /** Whoever reaches Kafka is limited only by Kafka's own rights. */
    public static final Caller COMMAND_LINE = new Caller("(command line)", false);

    public static final Caller ADMIN = new Caller("(admin)", false);

    /** The caller of a service that needs no token. */
    public static final Caller ANYONE = new Caller("(anyone)", false);

    /** It has no dot, so that one owner's reply topics can't be among another's. */
    public static final Pattern OWNER_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,63}");

    public static Caller owner(String name) {
        return new Caller(name, true);
    }

    /** The owner of the batches that this caller submits. */
    public @Nullable String asOwner() {
        return isOwner ? name : null;
    }

    public boolean maySee(BatchRecord batch) {
        return !isOwner || name.equals(batch.start().origin().owner());
    }

    public boolean mayReplyTo(String topic, TopicNames topics) {
        return !isOwner || (topic + ".").startsWith(topics.repliesPrefix() + name + ".");
    }

    public ObjectNode toJson() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        return isOwner
                ? json.put("role", "owner").put("owner", name)
                : json.put("role", equals(ANYONE) ? "anyone" : "admin");
    }
}
