package io.puzzleq.ingest.submit;

import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.kafka.record.Priority;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a submit asks for its batch, besides the jobs. None of it is in the batch's hash, so a resume may leave it out.
 *
 * @param priority null for the batch's present one, which is normal at first
 */
public record SubmitOptions(@Nullable Priority priority) {
    public static final SubmitOptions NONE = new SubmitOptions(null);

    private static final Field<Priority> PRIORITY = new Field<>(
            "priority",
            FieldType.choice("PRIORITY", List.of(Priority.HIGH, Priority.NORMAL, Priority.LOW)),
            null,
            "high, normal or low. Default: normal. A small batch passes large ones at any priority.");

    public static final List<Parameter> PARAMETERS = List.of(Parameter.of(PRIORITY));

    /** Throws {@link InvalidJobException} if a parameter has an invalid value. */
    public static SubmitOptions of(Map<String, String> given) {
        return new SubmitOptions(PRIORITY.findIn(given));
    }
}
