package io.puzzleq.jobs.kinds.regions;

import static java.util.Objects.requireNonNullElseGet;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.Picture;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.RegionFinder;
import io.puzzleq.solver.RegionSurvey;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.Volume;
import java.time.Duration;
import java.util.List;

/** The puzzle of counting the regions of a map or a volume. */
record RegionPuzzle(RegionKind kind, Cells board, FieldValues values) implements Puzzle {
    /** Covers the region itself, its JSON in the encoder's buffer, and the copy of that buffer. */
    private static final int BYTES_PER_LISTED_REGION = 900;

    @Override
    public Grid grid() {
        return requireNonNullElseGet(board.bits(), () -> board.layers().layer(0));
    }

    @Override
    public long cells() {
        return board.size().cells();
    }

    private boolean includesLabels() {
        return values.get(RegionKind.LABELS) && cells() <= JobLimits.MAX_UNPACKED_CELLS;
    }

    private boolean needsSurvey() {
        return values.get(RegionKind.DETAIL)
                || values.get(RegionKind.REGIONS) > 0
                || values.get(RegionKind.LABELS_TO_FILES);
    }

    private long maxListed() {
        return Math.min(values.get(RegionKind.REGIONS), (cells() + 1) / 2);
    }

    @Override
    public SearchCost cost() {
        long nanosPerCell = (board.hasLayers() ? 3 : 1)
                + (needsSurvey() ? 3 : 0)
                + (maxListed() > 0 ? 5 : 0)
                + (includesLabels() ? 15 : 0);
        return new SearchCost(
                Duration.ofNanos(cells() * nanosPerCell + 20L * board.size().totalRows() + 1000 * maxListed()),
                workingBytes());
    }

    /** The solver holds one slab of cells at a time. A survey also keeps the connections between slabs. */
    @Override
    public long workingBytes() {
        Size size = board.size();
        long slabCells = Math.min(cells(), size.hasLayers() ? (1 << 22) + 9L * size.rows() * size.cols() : 1 << 17);
        long edge = size.rows() + size.cols();
        return (needsSurvey()
                        ? 8 * slabCells + cells() / (size.hasLayers() ? 2 : 16) + 160 * edge
                        : 3 * slabCells + 48 * edge)
                + (includesLabels() ? 20 * cells() : 0)
                + BYTES_PER_LISTED_REGION * maxListed();
    }

    @Override
    public Answer solve(SolveResources resources) {
        RegionFinder finder = kind.finder(values, resources);
        Volume volume = board.layers();
        int[] labels = includesLabels() ? finder.labels(volume) : null;
        if (!needsSurvey()) {
            return new RegionAnswer(this, finder.count(volume), null, List.of(), labels);
        }
        RegionSurvey survey = finder.survey(volume);
        int maxRegions = values.get(RegionKind.REGIONS);
        return new RegionAnswer(
                this, survey.count(), survey, maxRegions == 0 ? List.of() : survey.largest(maxRegions), labels);
    }

    @Override
    public Picture picture() {
        return RegionPicture.of(
                board, kind.finder(values, SolveResources.singleThreaded(0)), values.get(RegionKind.OPEN) == 1);
    }
}
