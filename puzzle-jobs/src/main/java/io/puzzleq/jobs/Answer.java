package io.puzzleq.jobs;

import io.puzzleq.solver.Grid;

/** What solving a puzzle gives. */
public interface Answer {
    /** Writes {@link ResultField#ANSWER} first, and then any of its kind's own fields. */
    void writeTo(Fields result);

    /** Takes a result's fields. */
    interface Fields {
        void number(ResultField field, long value);

        void truth(ResultField field, boolean value);

        /** As an array of rows, each of {@code cols} numbers. */
        void table(ResultField field, int[] numbers, int cols);

        void grid(ResultField field, Grid grid, boolean packed);
    }
}
