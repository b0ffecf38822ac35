package io.puzzleq.jobs.sample;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.Picture;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.SearchCost;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A puzzle whose answer is statistics over random boards.
 *
 * @param values those of the job and of its {@code random}
 * @param part null for all the boards
 */
public record Sample(
        Kind kind,
        SampleSpec random,
        FieldValues values,
        @Nullable Part part) implements Puzzle {
    /** Part k has the k-th range of boards, and the first {@code count % n} parts have one board more than the rest. */
    private static final String SCHEME = "ranges-1";

    private static final double HOUR_NANOS = 3600e9;
    private static final double NANOS_TO_DRAW_A_CELL = 1.5;
    private static final double GUESSED_NANOS_PER_CELL = 15;

    /** Throws {@link InvalidJobException} if {@code random} is invalid, or doesn't fit the job's fields. */
    public static Sample of(Kind kind, SampleSpec random, FieldValues ofJob) {
        FieldValues values;
        try {
            values = random.addTo(ofJob, kind);
        } catch (InvalidJobException e) {
            throw e.in("random");
        }
        kind.checkSample(SampleSpec.size(values), values);
        return new Sample(kind, random, values, null);
    }

    long firstIndex() {
        return part == null ? 0 : part.firstOf(SampleSpec.count(values));
    }

    long boards() {
        return part == null ? SampleSpec.count(values) : part.shareOf(SampleSpec.count(values));
    }

    /** This is a formula, so that it is the same on every machine. */
    private double estimatedNanos() {
        Size size = SampleSpec.size(values);
        return boards() * (NANOS_TO_DRAW_A_CELL * size.cells() + kind.nanosPerSampleBoard(size, values));
    }

    /** Returns how many parts of about one second the sample can be split into. */
    public int oneSecondParts() {
        return (int) Math.max(1, Math.min(Math.min(Part.MAX_PARTS, boards()), Math.round(estimatedNanos() / 1e9)));
    }

    private Puzzle firstBoard() {
        return SampleSpec.generator(kind, kind.forAnySize(values))
                .from(firstIndex())
                .next()
                .puzzle();
    }

    /** Returns the sample's first board. */
    @Override
    public Grid grid() {
        return firstBoard().grid();
    }

    @Override
    public long cells() {
        return SampleSpec.size(values).cells();
    }

    @Override
    public SearchCost cost() {
        Puzzle blank = blank();
        SearchCost ofBoard = blank.cost();
        double nanos = blank.needsPreparing()
                ? Math.min(HOUR_NANOS, ofBoard.time().toNanos() + GUESSED_NANOS_PER_CELL * boards() * cells())
                : estimatedNanos();
        // A sample past the limit of an hour costs no time, because it is rejected at once.
        return new SearchCost(
                Duration.ofNanos(nanos > HOUR_NANOS ? 0 : (long) nanos), ofBoard.memoryBytes() + drawingBytes());
    }

    @Override
    public boolean needsPreparing() {
        return blank().needsPreparing();
    }

    @Override
    public void prepare(SolveResources resources) {
        blank().prepare(resources);
    }

    @Override
    public long workingBytes() {
        return blank().workingBytes() + drawingBytes();
    }

    private long drawingBytes() {
        return 3
                * (SampleSpec.size(values).cells() / 8
                        + 8L * SampleSpec.size(values).totalRows());
    }

    private Puzzle blank() {
        return kind.puzzle(SampleSpec.size(values).blank(), kind.forAnySize(values));
    }

    @Override
    public Answer solve(SolveResources resources) {
        prepare(resources);
        if (estimatedNanos() > HOUR_NANOS) {
            throw new InvalidJobException(
                    ErrorCode.TOO_LARGE,
                    "the sample would take about " + Math.round(estimatedNanos() / 60e9)
                            + " minutes, past the limit of an hour for one job; cut the whole job up with: puzzleq split --parts "
                            + Math.min(Part.MAX_PARTS, (long)
                                    Math.ceil(estimatedNanos() * (part == null ? 1 : part.n()) / 60e9)));
        }
        SampleSummary summary = new SampleRun(this, resources).solve();
        return Answer.unprovenIf(summary.unproven().value().signum() > 0, result -> {
            summary.writeTo(result, random.json());
            if (part != null) {
                result.json(Part.SCHEME, '"' + SCHEME + '"');
            }
        });
    }

    @Override
    public boolean hasParts(int n) {
        return SampleSpec.count(values) >= n;
    }

    @Override
    public Puzzle part(Part newPart) {
        return new Sample(kind, random, values, newPart);
    }

    @Override
    public Puzzle commonPuzzle() {
        return new Sample(kind, random, kind.withoutEffortAndForm(values), null);
    }

    @Override
    public Picture picture() {
        Picture board = firstBoard().picture();
        return board.captioned("board " + firstIndex() + " of the sample: " + board.caption());
    }
}
