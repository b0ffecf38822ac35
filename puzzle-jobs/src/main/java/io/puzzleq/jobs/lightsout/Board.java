package io.puzzleq.jobs.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.Means;
import io.puzzleq.jobs.Part;
import io.puzzleq.jobs.Picture;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.jobs.Values;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.sample.Summary;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.SearchLimits;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turn a board into its goal, or all off, in the fewest presses. */
sealed interface Board extends Puzzle permits PlainBoard, RuledBoard {
    /** Throws {@link BadJob} if the cells and the values don't go together. */
    static Board of(Cells cells, Values values) {
        Grid bits = cells.bits();
        if (bits != null && values.chosen().isEmpty()) {
            return new PlainBoard(bits, values);
        }
        boolean plain = bits != null
                && values.get(LightsOut.STATES) == 2
                && values.get(LightsOut.PATTERN).equals("plus")
                && values.find(LightsOut.TOGGLES) == null;
        for (Field<Cells> field : List.of(LightsOut.GOAL, LightsOut.MASK, LightsOut.ATTEMPT)) {
            Cells other = values.find(field);
            if (other != null && !other.size().equals(cells.size())) {
                throw new BadJob(ErrorCode.BAD_GRID, field + " is " + other.size() + ", grid is " + cells.size());
            }
            plain &= other == null
                    || other.bits() != null
                            && (field != LightsOut.MASK
                                    || other.sum() == other.size().cells());
        }
        return plain
                ? new PlainBoard(requireNonNull(bits), values.without(LightsOut.MASK))
                : RuledBoard.of(cells, values);
    }

    /** The same rules and goal, with other lights. */
    Board with(Cells lights);

    Board with(Values other);

    /** The lights that these presses bring to the goal. */
    Cells solvedBy(Cells presses);

    SearchCost cost(int parts);

    /** With a part, the bound is that of its share. */
    Presses search(@Nullable Part share, Means means);

    /** Changes whenever the library's shares do. */
    String scheme();

    Consumer<Cells> surveyor(Means means, Summary summary);

    double nanosInASample(boolean allSolvable);

    @Override
    default SearchCost cost() {
        return cost(1);
    }

    @Override
    default Presses solve(Means means) {
        return search(null, means);
    }

    default SearchLimits limits(Means means) {
        return means.limits(Duration.ofMillis(values().get(LightsOut.TIME_LIMIT_MS)));
    }

    default double timeLimitNanos() {
        return 1e6 * values().get(LightsOut.TIME_LIMIT_MS);
    }

    @Override
    default Puzzle part(Part part) {
        return new SearchPart(this, part);
    }

    @Override
    default Picture picture() {
        return PressPicture.of(
                board(), values().get(LightsOut.STATES), solve(Means.alone(SearchLimits.DEFAULT.memoryBytes())));
    }
}
