package io.puzzleq.jobs.field;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterHint;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one declaration of a job field or a reader setting. Its JSON, flag, query parameter and help are all derived from
 * it.
 */
public final class Field<T> {
    private final String name;
    private final FieldType<T> type;
    private final @Nullable T defaultValue;
    private final String help;
    private final boolean boardShaped;

    /**
     * @param name in camel case
     * @param defaultValue null if the field's absence has a meaning of its own
     * @param help whole sentences that don't mention the default
     */
    public Field(String name, FieldType<T> type, @Nullable T defaultValue, String help) {
        this(name, type, defaultValue, help, true);
    }

    private Field(String name, FieldType<T> type, @Nullable T defaultValue, String help, boolean boardShaped) {
        this.boardShaped = boardShaped;
        this.name = name;
        this.type = type;
        this.defaultValue = defaultValue;
        this.help = help;
    }

    /**
     * Marks a grid field whose size is not the board's. Flags such as {@code --size} and {@code --symbols} don't apply
     * to it.
     */
    public Field<T> withOwnShape() {
        return new Field<>(name, type, defaultValue, help, false);
    }

    public boolean isBoardShaped() {
        return boardShaped;
    }

    public static Field<Boolean> flag(String name, String help) {
        return new Field<>(name, FieldType.BOOLEAN, false, help);
    }

    public String name() {
        return name;
    }

    public FieldType<T> type() {
        return type;
    }

    public @Nullable T defaultValue() {
        return defaultValue;
    }

    /** @param purpose such as "to read them as one board", or "" */
    public ParameterHint hint(String purpose) {
        return new ParameterHint(purpose, name, type.label().isEmpty() ? List.of() : List.of(type.label()));
    }

    public String help() {
        return help;
    }

    public boolean isGrid() {
        return type.values().isAssignableFrom(Cells.class);
    }

    public boolean accepts(RawFieldValue raw) {
        return type.parser().parse(raw) != null;
    }

    /** Throws {@link InvalidJobException} for a value of another type, or out of range. */
    public T parse(RawFieldValue raw) {
        T value = type.parser().parse(raw);
        if (value == null) {
            throw invalidValue(List.of(this), raw);
        }
        return value;
    }

    /**
     * Returns this field's value among flags or query parameters, or else its default. Throws
     * {@link InvalidJobException} for a bad value.
     */
    public @Nullable T findIn(Map<String, String> raw) {
        String text = raw.get(name);
        return text == null ? defaultValue : parse(RawFieldValue.untyped(text));
    }

    /** Throws {@link InvalidJobException} unless one of the fields accepts the value. */
    public static void checkAnyAccepts(List<Field<?>> sameNamedFields, RawFieldValue raw) {
        for (Field<?> field : sameNamedFields) {
            if (field.accepts(raw)) {
                return;
            }
        }
        throw invalidValue(sameNamedFields, raw);
    }

    private static InvalidJobException invalidValue(List<Field<?>> sameNamedFields, RawFieldValue raw) {
        String expected = sameNamedFields.stream()
                .map(field -> field.type.expected())
                .distinct()
                .collect(Collectors.joining(", or "));
        return new InvalidJobException(
                ErrorCode.BAD_FIELD, sameNamedFields.get(0).name + " is " + expected + ", not " + raw);
    }

    @Override
    public String toString() {
        return name;
    }
}
