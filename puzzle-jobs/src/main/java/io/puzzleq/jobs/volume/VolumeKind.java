package io.puzzleq.jobs.volume;

import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.FieldType;
import io.puzzleq.jobs.Subset;
import io.puzzleq.jobs.Values;
import io.puzzleq.jobs.regions.Direction;
import io.puzzleq.jobs.regions.RegionKind;
import java.util.List;
import java.util.stream.Stream;

/** Regions in three dimensions. */
public final class VolumeKind extends RegionKind {
    private static final List<String> AXES =
            Stream.of(Direction.values()).map(FieldType::spell).toList();
    private static final Field<Subset> WRAP = new Field<>(
            "wrap",
            Subset.type("AXES", AXES),
            new Subset(AXES, true),
            "The axes whose ends join: all, none, or some of horizontal,vertical,depth.");
    private static final Field<Integer> CONNECTIVITY = new Field<>(
            "connectivity", FieldType.oneOf(6, 18, 26), 6, "6 joins faces, 18 edges too, and 26 corners too.");

    public VolumeKind() {
        super("volume", List.of(Direction.values()), WRAP, CONNECTIVITY);
    }

    @Override
    protected boolean wraps(Direction direction, Values values) {
        return values.get(WRAP).words().contains(AXES.get(direction.ordinal()));
    }

    @Override
    protected int neighbours(Values values) {
        return values.get(CONNECTIVITY);
    }
}
