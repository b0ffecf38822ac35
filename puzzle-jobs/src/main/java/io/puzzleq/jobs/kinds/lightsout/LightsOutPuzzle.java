package io.puzzleq.jobs.kinds.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.Picture;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.SearchLimits;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The puzzle of turning a board into its goal, by default all off, in the fewest presses. */
sealed interface LightsOutPuzzle extends Puzzle permits ClassicPuzzle, CustomRulesPuzzle {
    /** Throws {@link InvalidJobException} if the cells and the values don't go together. */
    static LightsOutPuzzle of(Cells cells, FieldValues values) {
        Grid bits = cells.bits();
        if (bits != null && values.nonDefault().isEmpty()) {
            return new ClassicPuzzle(bits, values);
        }
        boolean classic = bits != null
                && values.get(LightsOutKind.STATES) == 2
                && values.get(LightsOutKind.PATTERN).equals("plus")
                && values.find(LightsOutKind.TOGGLES) == null;
        for (Field<Cells> field : List.of(LightsOutKind.GOAL, LightsOutKind.MASK)) {
            Cells other = values.find(field);
            if (other != null && !other.size().equals(cells.size())) {
                throw new InvalidJobException(
                        ErrorCode.BAD_GRID, field + " is " + other.size() + ", grid is " + cells.size());
            }
            classic &= other == null
                    || other.bits() != null
                            && (field != LightsOutKind.MASK
                                    || other.sum() == other.size().cells());
        }
        return classic
                ? new ClassicPuzzle(requireNonNull(bits), values.without(LightsOutKind.MASK))
                : CustomRulesPuzzle.of(cells, values);
    }

    /** Returns a puzzle with the same rules and goal, and other lights. */
    LightsOutPuzzle with(Cells lights);

    LightsOutPuzzle with(FieldValues other);

    /** Returns the lights that these presses bring to the goal. */
    Cells solvedBy(Cells presses);

    SearchCost cost(int parts);

    /** With a part, the answer's bound holds only for that part of the search. */
    LightsOutAnswer search(@Nullable Part part, SolveResources resources);

    /**
     * Names the way in which the solver divides a search into parts. The name must change whenever that division does.
     */
    String scheme();

    Consumer<Cells> sampler(SolveResources resources, SampleSummary summary);

    double nanosPerSampleBoard(boolean allSolvable);

    @Override
    default SearchCost cost() {
        return cost(1);
    }

    @Override
    default LightsOutAnswer solve(SolveResources resources) {
        return search(null, resources);
    }

    default SearchLimits limits(SolveResources resources) {
        return resources.limits(Duration.ofMillis(values().get(LightsOutKind.TIME_LIMIT_MS)));
    }

    default double timeLimitNanos() {
        return 1e6 * values().get(LightsOutKind.TIME_LIMIT_MS);
    }

    @Override
    default Puzzle part(Part part) {
        return new SearchPart(this, part);
    }

    @Override
    default Picture picture() {
        return PressPicture.of(
                board(),
                values().get(LightsOutKind.STATES),
                solve(SolveResources.singleThreaded(SearchLimits.DEFAULT.memoryBytes())));
    }
}
