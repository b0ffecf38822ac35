package io.puzzleq.jobs.lightsout;

import io.puzzleq.jobs.Answer;
import io.puzzleq.jobs.ResultField;
import io.puzzleq.solver.LightsOutResult;
import java.util.List;

/** A board's answer: its presses, or the proof that none work. */
record Presses(LightsOutResult outcome, boolean packed) implements Answer {
    static final ResultField OPTIMAL = new ResultField("optimal");
    static final ResultField LOWER_BOUND = new ResultField("lowerBound");
    static final ResultField PART_BOUND = new ResultField("partBound");
    static final ResultField NULLITY = new ResultField("nullity");
    static final ResultField PRESSES = new ResultField("presses");
    static final ResultField WITNESS = new ResultField("witness");
    static final List<ResultField> FIELDS = List.of(OPTIMAL, LOWER_BOUND, PART_BOUND, NULLITY, PRESSES, WITNESS);

    @Override
    public void writeTo(Fields result) {
        if (outcome instanceof LightsOutResult.Solved solved) {
            result.number(ResultField.ANSWER, solved.presses().count());
            result.truth(OPTIMAL, solved.optimal());
            if (!solved.optimal()) {
                result.number(LOWER_BOUND, solved.lowerBound());
            }
            result.number(NULLITY, solved.nullity());
            result.grid(PRESSES, solved.presses(), packed);
        } else {
            LightsOutResult.Unsolvable unsolvable = (LightsOutResult.Unsolvable) outcome;
            result.number(ResultField.ANSWER, -1);
            result.number(NULLITY, unsolvable.nullity());
            result.grid(WITNESS, unsolvable.witness(), packed);
        }
    }

    @Override
    public boolean isUnproven() {
        return outcome instanceof LightsOutResult.Solved solved && !solved.optimal();
    }
}
