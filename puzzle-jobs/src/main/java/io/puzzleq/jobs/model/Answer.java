package io.puzzleq.jobs.model;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.solver.Grid;
import org.jspecify.annotations.Nullable;

/** What solving a puzzle gives. */
public interface Answer {
    /** Writes {@link ResultField#ANSWER} first, and then any of its kind's own fields. */
    void writeTo(Fields result);

    /** Its {@link ResultField#ANSWER}. */
    default long number() {
        long[] answer = {0};
        writeTo((field, value) -> answer[0] = field == ResultField.ANSWER ? value : answer[0]);
        return answer[0];
    }

    /** Whether a search reached a limit, so that more time might give a better answer. */
    default boolean isUnproven() {
        return false;
    }

    /** See {@link Kind#forLabelFiles}. */
    default @Nullable CellLabels labels() {
        return null;
    }

    static Answer unprovenIf(boolean condition, Answer answer) {
        return new Answer() {
            @Override
            public void writeTo(Fields result) {
                answer.writeTo(result);
            }

            @Override
            public boolean isUnproven() {
                return condition;
            }
        };
    }

    /** Takes a result's fields. By default it passes over all but numbers. */
    interface Fields {
        void number(ResultField field, long value);

        /** @param value valid JSON */
        default void json(ResultField field, String value) {}

        default void truth(ResultField field, boolean value) {}

        /** As an array of rows, each of {@code cols} numbers. */
        default void table(ResultField field, int[] numbers, int cols) {}

        /** The same, or as an array of such layers if the size has any. */
        default void table(ResultField field, int[] numbers, Size size) {}

        /** As an array. Each element is valid JSON, and is asked for once. */
        default void list(ResultField field, Iterable<String> elements) {}

        default void grid(ResultField field, Grid grid, boolean packed) {}
    }
}
