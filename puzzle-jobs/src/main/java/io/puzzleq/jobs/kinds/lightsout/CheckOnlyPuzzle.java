package io.puzzleq.jobs.kinds.lightsout;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.Picture;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.SearchCost;
import java.time.Duration;
import java.util.Objects;

/** The puzzle of checking an attempt. It starts no search, so its result has no answer. */
record CheckOnlyPuzzle(LightsOutPuzzle game) implements Puzzle {
    @Override
    public Cells board() {
        return game.board();
    }

    @Override
    public Grid grid() {
        return game.grid();
    }

    @Override
    public FieldValues values() {
        return game.values();
    }

    @Override
    public SearchCost cost() {
        return new SearchCost(
                Duration.ofNanos(game instanceof ClassicPuzzle ? cells() : 200 * cells() + cells() * cells() / 8),
                workingBytes());
    }

    @Override
    public long workingBytes() {
        return game.workingBytes();
    }

    @Override
    public Answer solve(SolveResources resources) {
        return Objects.requireNonNullElse(
                AttemptCheck.of(game), new AttemptCheck(false, null, "the job has no attempt"));
    }

    @Override
    public Picture picture() {
        return game.picture();
    }
}
