package io.puzzleq.jobs.model;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.puzzleq.jobs.field.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The declaration of a field of a result: its name, and when a result has it. */
public final class ResultField {
    public static final ResultField ANSWER = new ResultField("answer");

    /** The fields that come before a kind's own, in every kind's results. */
    public static final List<ResultField> LEADING = List.of(
            new ResultField("batch"),
            new ResultField("index"),
            new ResultField("id").optional(),
            new ResultField("kind"),
            new ResultField("status"),
            ANSWER);

    public static final ResultField BEST = new ResultField("best").optional();
    public static final ResultField ERROR = new ResultField("error").optional();
    public static final ResultField META = new ResultField("meta").optional();

    private final String name;
    private final byte[] prefix;
    private final boolean optional;
    private final @Nullable ResultField alternative;
    private final @Nullable Switch enabledBy;

    /**
     * The job field that makes a result have a field.
     *
     * @param condition what else must hold, such as "on an axis that doesn't wrap", or ""
     */
    public record Switch(Field<?> jobField, String condition) {}

    /** @param name only ASCII letters */
    public ResultField(String name) {
        this(name, false, null, null);
    }

    private ResultField(String name, boolean optional, @Nullable ResultField alternative, @Nullable Switch enabledBy) {
        this.name = name;
        this.optional = optional;
        this.alternative = alternative;
        this.enabledBy = enabledBy;
        prefix = (",\"" + name + "\":").getBytes(US_ASCII);
    }

    /** Declares that it is normal for all results to lack this field, so that an empty column needs no note. */
    public ResultField optional() {
        return new ResultField(name, true, alternative, enabledBy);
    }

    /** Declares that it is normal for a result to lack this field if it has the other one. */
    public ResultField absentWith(ResultField other) {
        return new ResultField(name, optional, other, enabledBy);
    }

    /** Declares that a result has this field only if its job sets the given one. */
    public ResultField onlyWith(Field<?> jobField) {
        return onlyWith(jobField, "");
    }

    public ResultField onlyWith(Field<?> jobField, String condition) {
        return new ResultField(name, optional, alternative, new Switch(jobField, condition));
    }

    public String name() {
        return name;
    }

    public boolean isOptional() {
        return optional;
    }

    public @Nullable ResultField alternative() {
        return alternative;
    }

    public @Nullable Switch enabledBy() {
        return enabledBy;
    }

    /** Returns the bytes that precede the field's value in a result. The caller must not change them. */
    public byte[] prefix() {
        return prefix;
    }
}
