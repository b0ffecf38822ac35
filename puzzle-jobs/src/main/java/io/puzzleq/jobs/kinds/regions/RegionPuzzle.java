package io.puzzleq.jobs.kinds.regions;

import static java.util.Objects.requireNonNullElseGet;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.CellLabels;
import io.puzzleq.jobs.model.Picture;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.RegionFinder;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.Volume;
import java.util.List;

/** The puzzle of counting the regions of a map or a volume. */
record RegionPuzzle(RegionKind kind, Cells board, FieldValues values) implements Puzzle {
    /** An int for each run, of which there is at most one in two cells, and some bits for each cell. */
    private static final long BYTES_PER_CELL_IN_ONE_PASS = 3;

    @Override
    public Grid grid() {
        return requireNonNullElseGet(board.bits(), () -> board.layers().layer(0));
    }

    @Override
    public long cells() {
        return board.size().cells();
    }

    @Override
    public SearchCost cost() {
        return new RegionCost(kind, board.size(), values).total();
    }

    @Override
    public long workingBytes() {
        return new RegionCost(kind, board.size(), values).workingBytes();
    }

    @Override
    public Answer solve(SolveResources resources) {
        RegionFinder finder = kind.finder(values, resources);
        Volume volume = board.layers();
        int[] labels = new RegionCost(kind, board.size(), values).includesLabels() ? finder.labels(volume) : null;
        return kind.needsMeasures(values)
                ? RegionAnswer.of(kind, board.size(), values, finder.measure(volume), labels)
                : new RegionAnswer(kind, board.size(), values, finder.count(volume), null, List.of(), labels);
    }

    @Override
    public CellLabels labels(SolveResources resources) {
        RegionFinder finder = kind.finder(values, resources);
        boolean hasRoomForOnePass = BYTES_PER_CELL_IN_ONE_PASS * cells() <= resources.searchBytes();
        return new CellLabels(board.size(), true, sink -> {
            if (hasRoomForOnePass) {
                finder.labels(board.layers(), sink::accept);
            } else {
                finder.measure(board.layers()).labels(sink::accept);
            }
        });
    }

    @Override
    public Picture picture() {
        return RegionPicture.of(
                board, kind.finder(values, SolveResources.singleThreaded(0)), values.get(RegionKind.OPEN) == 1);
    }
}
