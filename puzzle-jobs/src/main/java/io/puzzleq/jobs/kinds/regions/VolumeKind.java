package io.puzzleq.jobs.kinds.regions;

import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.field.MultiChoiceValue;
import java.util.List;
import java.util.stream.Stream;

/** The kind that counts regions in three dimensions. */
public final class VolumeKind extends RegionKind {
    private static final List<String> AXES =
            Stream.of(AxisNames.values()).map(FieldType::format).toList();
    private static final Field<MultiChoiceValue> WRAP = new Field<>(
            "wrap",
            MultiChoiceValue.type("AXES", AXES),
            new MultiChoiceValue(AXES, true),
            "The axes whose ends join: all, none, or some of horizontal,vertical,depth.");
    private static final Field<Integer> CONNECTIVITY = new Field<>(
            "connectivity", FieldType.oneOf(6, 18, 26), 6, "6 joins faces, 18 edges too, and 26 corners too.");

    public VolumeKind() {
        super("volume", List.of(AxisNames.values()), WRAP, CONNECTIVITY);
    }

    @Override
    protected boolean wraps(AxisNames axis, FieldValues values) {
        return values.get(WRAP).words().contains(AXES.get(axis.ordinal()));
    }

    @Override
    protected int neighbours(FieldValues values) {
        return values.get(CONNECTIVITY);
    }
}
