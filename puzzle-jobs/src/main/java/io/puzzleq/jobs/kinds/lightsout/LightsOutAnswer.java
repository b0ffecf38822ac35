package io.puzzleq.jobs.kinds.lightsout;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.solver.Grid;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A board's answer: its presses, or the proof that none work.
 *
 * @param cells the presses, or the witness
 * @param count -1 with a witness
 * @param attempt null if the job has no attempt
 */
record LightsOutAnswer(
        Cells cells,
        int count,
        int bound,
        int nullity,
        boolean packed,
        @Nullable AttemptCheck attempt) implements Answer {
    /** Nullity is not defined when the number of states is not prime. */
    static final int NO_NULLITY = -1;

    static final ResultField WITNESS = new ResultField("witness").optional();
    static final ResultField OPTIMAL = new ResultField("optimal").absentWith(WITNESS);
    static final ResultField LOWER_BOUND = new ResultField("lowerBound").optional();
    static final ResultField PART_BOUND = new ResultField("partBound").optional();
    static final ResultField NULLITY = new ResultField("nullity");
    static final ResultField PRESSES = new ResultField("presses").absentWith(WITNESS);
    static final List<ResultField> FIELDS = List.of(
            OPTIMAL,
            LOWER_BOUND,
            PART_BOUND,
            NULLITY,
            PRESSES,
            WITNESS,
            AttemptCheck.WORKS,
            AttemptCheck.PRESSES,
            AttemptCheck.ERROR);

    @Override
    public void writeTo(FieldWriter result) {
        writeTo(result, false);
    }

    /** @param isPart whether the bound holds only for one part of the search */
    void writeTo(FieldWriter result, boolean isPart) {
        result.number(ResultField.ANSWER, count);
        if (count >= 0 && isPart) {
            result.number(PART_BOUND, bound);
        } else if (count >= 0) {
            result.bool(OPTIMAL, !isUnproven());
            if (isUnproven()) {
                result.number(LOWER_BOUND, bound);
            }
        }
        if (nullity != NO_NULLITY) {
            result.number(NULLITY, nullity);
        }
        writeCells(result);
        if (attempt != null) {
            attempt.writeTo(result);
        }
    }

    private void writeCells(FieldWriter result) {
        Grid bits = cells.bits();
        if (bits == null) {
            result.json(count < 0 ? WITNESS : PRESSES, cells.toJson());
        } else {
            result.grid(count < 0 ? WITNESS : PRESSES, bits, packed);
        }
    }

    @Override
    public Answer bestSoFar() {
        return bestSoFar(LOWER_BOUND);
    }

    Answer bestSoFar(ResultField boundField) {
        return result -> {
            result.number(ResultField.ANSWER, count);
            result.number(boundField, bound);
            writeCells(result);
        };
    }

    @Override
    public boolean isUnproven() {
        return bound < count;
    }
}
