package io.puzzleq.jobs.field;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.error.InvalidJobException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of some fields. Only those that differ from their default are stored. */
public record FieldValues(Map<Field<?>, Object> nonDefault) {
    public static final FieldValues DEFAULTS = new FieldValues(Map.of());

    /** The field must have a default. */
    public <T> T get(Field<T> field) {
        return requireNonNull(find(field));
    }

    public <T> @Nullable T find(Field<T> field) {
        Object value = nonDefault.get(field);
        return value == null ? field.defaultValue() : field.type().values().cast(value);
    }

    /** Throws {@link InvalidJobException} for a value that the field doesn't accept. */
    public FieldValues parse(Field<?> field, RawFieldValue raw) {
        return with(field, field.parse(raw));
    }

    public FieldValues with(Field<?> field, Object value) {
        Map<Field<?>, Object> changed = new HashMap<>(nonDefault);
        if (value.equals(field.defaultValue())) {
            changed.remove(field);
        } else {
            changed.put(field, field.type().values().cast(value));
        }
        return new FieldValues(Map.copyOf(changed));
    }

    public FieldValues without(Field<?> field) {
        Map<Field<?>, Object> changed = new HashMap<>(nonDefault);
        changed.remove(field);
        return new FieldValues(Map.copyOf(changed));
    }
}
