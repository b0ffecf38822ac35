package io.puzzleq.jobs.model;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.solver.Grid;
import org.jspecify.annotations.Nullable;

/** The answer to a puzzle, which writes itself as result fields. */
public interface Answer {
    /** Writes {@link ResultField#ANSWER} first, unless the job only checks something, and then any of its kind's own fields. */
    void writeTo(FieldWriter result);

    /** Returns the value of {@link ResultField#ANSWER}. */
    default long number() {
        long[] answer = {0};
        writeTo((field, value) -> answer[0] = field == ResultField.ANSWER ? value : answer[0]);
        return answer[0];
    }

    /** Whether a search reached a limit, so that more time might give a better answer. */
    default boolean isUnproven() {
        return false;
    }

    /** Returns what a cancelled job's result keeps of this answer, as its {@link ResultField#BEST}, or null for nothing. */
    default @Nullable Answer bestSoFar() {
        return null;
    }

    /** Returns each cell's region, or null. See {@link Kind#forLabelFiles}. */
    default @Nullable CellLabels labels() {
        return null;
    }

    static Answer unprovenIf(boolean condition, Answer answer) {
        return new Answer() {
            @Override
            public void writeTo(FieldWriter result) {
                answer.writeTo(result);
            }

            @Override
            public boolean isUnproven() {
                return condition;
            }
        };
    }

    /** Receives a result's fields. By default it ignores all but numbers. */
    interface FieldWriter {
        void number(ResultField field, long value);

        /** @param value valid JSON */
        default void json(ResultField field, String value) {}

        default void bool(ResultField field, boolean value) {}

        /** Writes an array of rows, or an array of layers of rows if the size has layers. */
        default void table(ResultField field, int[] numbers, Size size) {}

        /** Writes an array. Each element must be valid JSON, and the elements are iterated once. */
        default void list(ResultField field, Iterable<String> elements) {}

        /** Writes an object that has the fields of another answer. */
        default void object(ResultField field, Answer members) {}

        default void grid(ResultField field, Grid grid, boolean packed) {}
    }
}
