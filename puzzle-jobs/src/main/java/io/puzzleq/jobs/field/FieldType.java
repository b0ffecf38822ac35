package io.puzzleq.jobs.field;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.text.Phrases;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a {@link Field} accepts.
 *
 * @param label the value's placeholder in help, or "" if the flag has no value
 * @param choices all values as users type them, if they are few
 * @param expected completes the sentence "wrap is ..."
 * @param schema JSON Schema
 */
public record FieldType<T>(
        Class<T> values, String label, List<String> choices, String expected, String schema, Parser<T> parser) {

    /** Parses a value, or returns null if it is not of the type. */
    public interface Parser<T> {
        @Nullable
        T parse(RawFieldValue given);
    }

    /** Like {@link Parser}, for a type that is written as a string. */
    public interface TextParser<T> {
        @Nullable
        T parse(String text);
    }

    public static final FieldType<Boolean> BOOLEAN = new FieldType<>(
            Boolean.class, "", List.of(), "true or false", "{\"type\":\"boolean\"}", FieldType::parseBoolean);

    /** JSON may use any form of a grid. A flag has digits, with | between rows. */
    public static final FieldType<Cells> GRID = text(Cells.class, "ROWS", "a grid, such as 010|111|010", Cells::parse);

    /** The value is {@link Cells}, or an {@link UnreadableGrid} if a job has something else there. */
    public static final FieldType<Object> GRID_OR_UNREADABLE = text(Object.class, "ROWS", GRID.expected, Cells::parse);

    /** The value is one of the names, as a String, or else a grid. */
    public static FieldType<Object> nameOrGrid(String label, List<String> names) {
        return new FieldType<>(
                Object.class,
                label,
                names,
                String.join(", ", names) + " or " + GRID.expected,
                GRID.schema,
                ofText(text -> {
                    String name = text.toLowerCase(Locale.ROOT);
                    return names.contains(name) ? name : Cells.parse(text);
                }));
    }

    public static FieldType<Integer> range(String label, int min, int max) {
        return new FieldType<>(
                Integer.class,
                label,
                List.of(),
                withThousandsSeparators(min) + " to " + withThousandsSeparators(max),
                "{\"type\":\"integer\",\"minimum\":" + min + ",\"maximum\":" + max + "}",
                raw -> parseInteger(raw, value -> value >= min && value <= max));
    }

    public static FieldType<Integer> oneOf(Integer... values) {
        List<String> choices = Stream.of(values).map(String::valueOf).toList();
        return new FieldType<>(
                Integer.class,
                String.join("|", choices),
                choices,
                Phrases.either(choices),
                "{\"enum\":[" + String.join(",", choices) + "]}",
                raw -> parseInteger(raw, List.of(values)::contains));
    }

    /** Accepts the constants' names in any letter case. */
    public static <E extends Enum<E>> FieldType<E> choice(String label, List<E> constants) {
        return choice(
                constants.get(0).getDeclaringClass(),
                label,
                constants.stream().map(FieldType::format).toList(),
                text -> constants.stream()
                        .filter(constant -> constant.name().equalsIgnoreCase(text))
                        .findFirst()
                        .orElse(null));
    }

    public static <T> FieldType<T> choice(Class<T> values, String label, List<String> names, TextParser<T> parser) {
        String schema = "{\"enum\":[\"" + String.join("\",\"", names) + "\"]}";
        return new FieldType<>(values, label, names, Phrases.either(names), schema, ofText(parser));
    }

    public static <T> FieldType<T> text(Class<T> values, String label, String expected, TextParser<T> parser) {
        return new FieldType<>(values, label, List.of(), expected, "{\"type\":\"string\"}", ofText(parser));
    }

    public static FieldType<Double> number(String label) {
        return new FieldType<>(
                Double.class, label, List.of(), "a number", "{\"type\":\"number\"}", FieldType::parseDecimal);
    }

    public static FieldType<Double> fraction(String label) {
        return new FieldType<>(
                Double.class, label, List.of(), "0 to 1", "{\"type\":\"number\",\"minimum\":0,\"maximum\":1}", raw -> {
                    Double value = parseDecimal(raw);
                    return value != null && value >= 0 && value <= 1 ? value : null;
                });
    }

    public static FieldType<Long> longRange(String label, long min, long max) {
        String expected = min == Long.MIN_VALUE
                ? "an integer of 64 bits"
                : withThousandsSeparators(min) + " to " + withThousandsSeparators(max);
        return new FieldType<>(
                Long.class,
                label,
                List.of(),
                expected,
                "{\"type\":\"integer\",\"minimum\":" + min + ",\"maximum\":" + max + "}",
                raw -> {
                    try {
                        Long value = raw.mayBe(RawFieldValue.Form.NUMBER)
                                ? new BigDecimal(raw.text()).longValueExact()
                                : null;
                        return value != null && value >= min && value <= max ? value : null;
                    } catch (NumberFormatException | ArithmeticException noSuchInteger) {
                        return null;
                    }
                });
    }

    private static <T> Parser<T> ofText(TextParser<T> parser) {
        return raw -> raw.mayBe(RawFieldValue.Form.STRING) ? parser.parse(raw.text()) : null;
    }

    /** In a query, a name with no value means true. */
    private static @Nullable Boolean parseBoolean(RawFieldValue raw) {
        return switch (raw.mayBe(RawFieldValue.Form.BOOLEAN) ? raw.text().toLowerCase(Locale.ROOT) : "?") {
            case "true", "1", "" -> Boolean.TRUE;
            case "false", "0" -> Boolean.FALSE;
            default -> null;
        };
    }

    private static @Nullable Double parseDecimal(RawFieldValue raw) {
        try {
            double value = raw.mayBe(RawFieldValue.Form.NUMBER) ? Double.parseDouble(raw.text()) : Double.NaN;
            return Double.isFinite(value) ? value : null;
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    /** Accepts 8.0 for 8, because data frames write integers so once a column has a gap. */
    private static @Nullable Integer parseInteger(RawFieldValue raw, IntPredicate allowed) {
        Double value = parseDecimal(raw);
        return value != null && value == value.intValue() && allowed.test(value.intValue()) ? value.intValue() : null;
    }

    /** Avoids String.format, which is slow to start. */
    private static String withThousandsSeparators(long number) {
        String digits = Long.toString(number);
        return Math.abs(number) < 1000
                ? digits
                : withThousandsSeparators(number / 1000) + "," + digits.substring(digits.length() - 3);
    }

    /** Returns a value as a user would type it. */
    public static String format(Object value) {
        return value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : value.toString();
    }
}
