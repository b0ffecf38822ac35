package io.puzzleq.jobs.sample;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.field.RawFieldValue;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.text.UserText;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A sample's {@code random} object.
 *
 * @param members may include the kind's generator fields
 * @param json the object as it was written, for the result to echo
 */
public record SampleSpec(Map<String, RawFieldValue> members, String json) {

    public static final long MAX_BOARDS = 1_000_000_000_000L;

    public static final Field<Size> SIZE = new Field<>(
            "size",
            new FieldType<>(
                    Size.class, "RxC", List.of(), "rows and columns, as in 10x10", "{}", raw -> Size.parse(raw.text())),
            null,
            "");
    public static final Field<Double> DENSITY = new Field<>("density", FieldType.fraction("D"), 0.5, "");
    private static final Field<Long> SEED =
            new Field<>("seed", FieldType.longRange("S", Long.MIN_VALUE, Long.MAX_VALUE), 0L, "");
    private static final Field<Long> COUNT = new Field<>("count", FieldType.longRange("N", 1, MAX_BOARDS), 1L, "");
    private static final List<Field<?>> FIELDS = List.of(SIZE, DENSITY, SEED, COUNT);

    /**
     * Adds the members to a job's values. Throws {@link InvalidJobException} if one is unknown or invalid, or the size
     * is missing.
     */
    public FieldValues addTo(FieldValues ofJob, Kind kind) {
        List<Field<?>> known =
                Stream.concat(FIELDS.stream(), kind.generatorFields().stream()).toList();
        FieldValues values = ofJob;
        for (Map.Entry<String, RawFieldValue> member : members.entrySet()) {
            Field<?> field = known.stream()
                    .filter(each -> each.name().equals(member.getKey()))
                    .findFirst()
                    .orElseThrow(() -> new InvalidJobException(
                            ErrorCode.BAD_FIELD,
                            "unknown field " + UserText.quote(member.getKey()) + "; for a " + kind
                                    + " job the fields are "
                                    + known.stream().map(Field::name).collect(Collectors.joining(", "))));
            values = field == SIZE
                    ? values.with(SIZE, size(member.getValue(), kind))
                    : values.parse(field, member.getValue());
        }
        if (values.find(SIZE) == null) {
            throw new InvalidJobException(ErrorCode.BAD_FIELD, "size is needed: " + kind.sizeFormat());
        }
        return values;
    }

    private static Size size(RawFieldValue raw, Kind kind) {
        Size size = kind.parseSize(raw.text());
        if (size == null) {
            throw new InvalidJobException(ErrorCode.BAD_FIELD, "size is " + kind.sizeFormat() + ", not " + raw);
        }
        return size;
    }

    public static Size size(FieldValues values) {
        return requireNonNull(values.find(SIZE));
    }

    static long count(FieldValues values) {
        return values.get(COUNT);
    }

    static JobGenerator generator(Kind kind, FieldValues values) {
        return new JobGenerator(kind, size(values), values.get(SEED), values.get(DENSITY), values);
    }
}
