package io.puzzleq.ingest.submit;

import io.puzzleq.ingest.status.Caller;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.BatchOrigin;
import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.record.TraceContext;
import io.puzzleq.kafka.store.BatchException;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a submit asks for its batch, besides the jobs. None of it is in the batch's hash, so a resume may leave it out.
 *
 * @param priority null for the batch's present one, which is normal at first
 * @param replyTo null for the batch's present one, which is none at first
 * @param rerunOf the batch that the jobs come from, for the audit
 */
public record SubmitOptions(
        @Nullable Priority priority,
        @Nullable String replyTo,
        @Nullable TraceContext trace,
        @Nullable String rerunOf) {
    public static final SubmitOptions NONE = new SubmitOptions(null, null, null, null);

    private static final Field<Priority> PRIORITY = new Field<>(
            "priority",
            FieldType.choice("PRIORITY", List.of(Priority.HIGH, Priority.NORMAL, Priority.LOW)),
            null,
            "high, normal or low. Default: normal. A small batch passes large ones at any priority.");

    private static final Field<String> REPLY_TO = new Field<>(
            "replyTo",
            FieldType.text(String.class, "TOPIC", "a topic's name", text -> text),
            null,
            "A topic that also gets each result, such as puzzleq.replies.NAME. It must exist.");

    public static final List<Parameter> PARAMETERS = List.of(Parameter.of(PRIORITY), Parameter.of(REPLY_TO));

    /** Throws {@link InvalidJobException} if a parameter has an invalid value. */
    public static SubmitOptions of(Map<String, String> given) {
        return new SubmitOptions(PRIORITY.findIn(given), REPLY_TO.findIn(given), null, null);
    }

    public static SubmitOptions of(Priority priority) {
        return new SubmitOptions(priority, null, null, null);
    }

    public SubmitOptions withTrace(@Nullable TraceContext other) {
        return new SubmitOptions(priority, replyTo, other, rerunOf);
    }

    public SubmitOptions asRerunOf(@Nullable String batch) {
        return new SubmitOptions(priority, replyTo, trace, batch);
    }

    /** Throws {@link BatchException} unless the caller may have its replies sent where it asks. */
    BatchOrigin origin(Caller caller, ClusterConnection cluster) {
        TopicNames topics = cluster.topics();
        if (replyTo != null && !topics.isReplyTopic(replyTo)) {
            throw new BatchException(
                    BatchException.Reason.BAD_REQUEST,
                    "a reply topic's name starts with " + topics.repliesPrefix() + ", unlike "
                            + UserText.quote(replyTo));
        }
        if (replyTo != null && !caller.mayReplyTo(replyTo, topics)) {
            String own = topics.repliesPrefix() + caller.name();
            throw new BatchException(
                    BatchException.Reason.FORBIDDEN,
                    "your replies can go only to " + own + ", or to a topic that starts with " + own + ".");
        }
        if (replyTo != null && cluster.configs().findWritable(replyTo) == null) {
            throw new BatchException(
                    BatchException.Reason.BAD_REQUEST,
                    "there is no topic " + replyTo + " that puzzleq can write to; create it first");
        }
        return new BatchOrigin(caller.asOwner(), replyTo, trace);
    }
}
