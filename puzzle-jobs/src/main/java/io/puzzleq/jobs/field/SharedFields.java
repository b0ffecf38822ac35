package io.puzzleq.jobs.field;

import io.puzzleq.solver.Wrap;
import java.util.List;

/** Fields that mean the same to several kinds. */
public final class SharedFields {
    private static final FieldType<Wrap> EDGES =
            FieldType.choice("EDGES", List.of(Wrap.BOTH, Wrap.HORIZONTAL, Wrap.VERTICAL, Wrap.NONE));

    private SharedFields() {}

    public static Field<Wrap> wrap(Wrap defaultValue) {
        return new Field<>("wrap", EDGES, defaultValue, "Which edges join: " + EDGES.expected() + ".");
    }
}
