package io.puzzleq.jobs.options;

import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.RawFieldValue;
import org.jspecify.annotations.Nullable;

/** The values from one number to another, with both ends. */
public record ValueRange(double low, double high) {
    /** Takes {@code V} or {@code A:B}. Returns null for any other text. */
    static @Nullable ValueRange parse(String text) {
        String[] ends = text.split(":", 2);
        FieldType.Parser<Double> number = FieldType.number("").parser();
        Double low = number.parse(RawFieldValue.untyped(ends[0]));
        Double high = number.parse(RawFieldValue.untyped(ends[ends.length - 1]));
        return low == null || high == null || low > high ? null : new ValueRange(low, high);
    }
}
