package io.puzzleq.ingest.status;

import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.store.BatchException;
import io.puzzleq.kafka.store.BatchTopicReader;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which batches to list, newest first.
 *
 * @param before a batch's id, a time or a day
 */
public record BatchListQuery(
        BatchStatus.@Nullable State state,
        @Nullable String before,
        @Nullable String search,
        long limit) {
    public static final BatchListQuery ALL = new BatchListQuery(null, null, null, Long.MAX_VALUE);

    private static final Field<Long> LIMIT =
            new Field<>("limit", FieldType.longRange("N", 1, Integer.MAX_VALUE), null, "List at most so many batches.");
    private static final Field<String> BEFORE = new Field<>(
            "before",
            FieldType.text(String.class, "ID|TIME", "an id or a time", text -> text),
            null,
            "Only those submitted before this batch, such as the last of a page, or before a time such as 2026-01-31T12:00:00Z.");
    private static final Field<BatchStatus.State> STATE = new Field<>(
            "state",
            FieldType.choice("STATE", List.of(BatchStatus.State.values())),
            null,
            "Only those that are submitting, running, done, cancelling, cancelled or expired.");
    private static final Field<String> SEARCH = new Field<>(
            "search",
            FieldType.text(String.class, "TEXT", "a text", text -> text),
            null,
            "Only those whose id or an input's name has this text, in either case.");

    public static final List<Parameter> PARAMETERS =
            List.of(Parameter.of(LIMIT), Parameter.of(BEFORE), Parameter.of(STATE), Parameter.of(SEARCH));

    /** Throws {@link InvalidJobException} if a parameter has an invalid value. */
    public static BatchListQuery of(Map<String, String> given) {
        return new BatchListQuery(
                STATE.findIn(given),
                BEFORE.findIn(given),
                SEARCH.findIn(given),
                requireNonNullElse(LIMIT.findIn(given), Long.MAX_VALUE));
    }

    BatchTopicReader.SortKey start(BatchTopicReader records, Caller caller) {
        if (before == null) {
            return new BatchTopicReader.SortKey(Instant.MAX, "");
        }
        BatchTopicReader.Outline batch = records.outline(before);
        if (batch != null && caller.maySee(batch.record())) {
            return batch.sortKey();
        }
        try {
            return new BatchTopicReader.SortKey(
                    OffsetDateTime.parse(before.contains("T") ? before : before + "T00:00:00Z")
                            .toInstant(),
                    "");
        } catch (DateTimeException e) {
            throw new BatchException(
                    BatchException.Reason.BAD_REQUEST,
                    "before is a batch's id or a time such as 2026-01-31T12:00:00Z, and " + UserText.quote(before)
                            + " is neither");
        }
    }

    boolean matchesSearch(BatchRecord batch) {
        return search == null
                || Stream.concat(Stream.of(batch.batch()), batch.start().inputs().stream())
                        .map(BatchListQuery::folded)
                        .anyMatch(name -> name.contains(folded(search)));
    }

    /** A file's name from macOS has its accents as characters of their own. */
    private static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
