package io.puzzleq.solver.internal.search;

import static java.util.Objects.requireNonNull;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import io.puzzleq.solver.internal.chase.RowPair;
import io.puzzleq.solver.internal.checkpoint.ResumableSearch;
import io.puzzleq.solver.internal.checkpoint.StateCodec;
import java.util.List;
import java.util.OptionalDouble;

/** Chooses and runs the methods that search for the shortest of a board's 2^nullity solutions. */
public final class FewestPressesSearch implements ResumableSearch {
    /* A small coset is weighed in full by WalshHadamardScan, and a large one goes through the stages below. A choice must fit
     * in a long, so above 64 dimensions there is no exact search, and the last two stages run until a limit is reached.
     *
     * A checkpoint names its stage. Whether a stage runs is decided once, as it begins: a search that has a proof may still
     * have ties to look at, and a resumed one must look at them too. */

    private enum Stage {
        /** A short {@link InformationSetSearch} settles a board that has a sparse solution. After a stop it starts again. */
        SPARSE,

        /** {@link SymmetricSolutionSearch} finds a short solution to start from. */
        SYMMETRIC,

        /** If a proof is out of reach, deeper information sets raise the bound. */
        DEEPER_SETS,

        /** {@link ParitySearch} where it applies, and otherwise {@link WalshHadamardScan}. */
        EXACT,

        ALL_SETS,
        RANDOM_WALK
    }

    /** Up to this nullity all solutions are weighed, so that a tie goes to the first in lexicographic order. */
    static final int MAX_NULLITY_FOR_TIE_RULE = 20;

    /** This value must not change, because symmetries decide which solutions belong to which part. */
    private static final int MAX_NULLITY_WITHOUT_SYMMETRY = 20;

    /**
     * At least this many word operations, a few milliseconds' worth, go to looking for a sparse solution before an exact
     * search.
     */
    private static final long MIN_SPARSE_SEARCH_WORK = 1 << 22;

    /**
     * Using the board's symmetry takes some milliseconds, which only pays in a search that is estimated to take longer than
     * this.
     */
    private static final double MIN_NANOS_FOR_SYMMETRY = 2e8;

    private final BoardAlgebra algebra;
    private final BitMatrix anySolution;
    private final int part;
    private final int parts;
    private final BestSolution best;
    private final SearchBudget budget;
    private Stage stage = Stage.SPARSE;
    private final InformationSetPosition setPosition = new InformationSetPosition();
    private final SymmetricSolutionSearch symmetricSearch = new SymmetricSolutionSearch();
    private final ExactSearchRunner exactSearch;

    private FewestPressesSearch(BoardAlgebra algebra, BestSolution first, int part, int parts, SearchBudget budget) {
        this.algebra = algebra;
        this.part = part;
        this.parts = parts;
        this.budget = budget;
        best = first;
        anySolution = first.presses();
        exactSearch = new ExactSearchRunner(best, budget);
    }

    /** Searches one part. The lower bound holds for that part only, and the solution may belong to another part. */
    public static BestSolution search(
            BoardAlgebra algebra, BitMatrix lights, BitMatrix anySolution, int part, int parts, SearchBudget budget) {
        BestSolution best = new BestSolution(anySolution);
        if (algebra.nullity() == 0) {
            best.raiseLowerBound(best.weight());
            return best;
        }
        best.raiseLowerBound((lights.count() + 4) / 5); // A press toggles at most five lights.
        try {
            new FewestPressesSearch(algebra, best, part, parts, budget).run(lights);
        } catch (SearchBudget.ExhaustedException stopped) {
            // The best solution so far works, and its bound is proven, at every moment.
        }
        return best;
    }

    private void run(BitMatrix lights) {
        budget.resume(this, algebra.nullity() > MAX_NULLITY_FOR_TIE_RULE && isProofWithinReach());
        SolutionCoset all = SolutionCoset.all(algebra, anySolution);
        List<Symmetry> symmetries =
                algebra.nullity() > MAX_NULLITY_WITHOUT_SYMMETRY ? Symmetry.of(algebra, lights) : List.of();
        SolutionCoset inPart = parts == 1 ? all : all.part(part, parts, symmetries, budget);
        if (inPart.dimension() <= MAX_NULLITY_FOR_TIE_RULE) {
            stage = Stage.EXACT;
            exactSearch.prove(inPart, false, List.of());
        } else {
            searchLargeCoset(all, inPart, symmetries);
        }
    }

    private double estimatedNanos() {
        return (double) SearchEstimate.of(algebra).time().toNanos() / parts;
    }

    private boolean isProofWithinReach() {
        return estimatedNanos() <= 2 * budget.timeLimitNanos();
    }

    /** The longer the exact search is estimated to take, the more work goes to the stages before it. */
    private void searchLargeCoset(SolutionCoset all, SolutionCoset inPart, List<Symmetry> symmetries) {
        boolean exact = inPart.dimension() <= Long.SIZE;
        boolean usesSymmetry = estimatedNanos() > MIN_NANOS_FOR_SYMMETRY;
        long work =
                (long) Math.max(MIN_SPARSE_SEARCH_WORK, Math.min(64 * MIN_SPARSE_SEARCH_WORK, estimatedNanos() / 100));
        InformationSetSearch sets = exact && !usesSetsBeforeExactSearch(work)
                ? null
                : new InformationSetSearch(inPart, best, setPosition, budget);
        if (stage == Stage.SPARSE) {
            if (sets != null) {
                sets.search(work);
            }
            if (best.isProven()) {
                return;
            }
            stage = Stage.SYMMETRIC;
        }
        if (stage == Stage.SYMMETRIC) {
            symmetricSearch.search(
                    all,
                    usesSymmetry ? symmetries : List.of(),
                    exact ? MIN_NANOS_FOR_SYMMETRY : 1e10,
                    exactSearch,
                    budget);
            stage = Stage.DEEPER_SETS;
        }
        if (stage == Stage.DEEPER_SETS) {
            if (sets != null && !isProofWithinReach()) {
                sets.deepen(budget.timeLimitNanos() / 4);
            }
            if (best.isProven()) {
                return;
            }
            stage = exact ? Stage.EXACT : Stage.ALL_SETS;
        }
        if (stage == Stage.EXACT) {
            List<SolutionCoset.SymmetryMap> images = usesSymmetry ? inPart.symmetryMaps(symmetries, budget) : List.of();
            exactSearch.prove(inPart, true, images);
            return;
        }
        if (stage == Stage.ALL_SETS) {
            requireNonNull(sets).searchAllSets(1);
            stage = Stage.RANDOM_WALK;
        }
        requireNonNull(sets).walk();
    }

    private boolean usesSetsBeforeExactSearch(long work) {
        boolean isNeeded = stage == Stage.SPARSE || stage != Stage.EXACT && setPosition.pivots.length > 0;
        return isNeeded
                && InformationSetSearch.setUpWork(algebra) < work
                && InformationSetSearch.memoryBytes(algebra) <= budget.memoryBytes();
    }

    @Override
    public void writeQuestion(StateCodec codec) {
        codec.transfer(new int[] {algebra.height(), algebra.width(), part, parts});
        codec.transfer(algebra.isTransposed());
        codec.transfer(algebra.wrapsVertically());
        codec.transfer(algebra.wrapsHorizontally());
        codec.transfer(anySolution.words());
    }

    @Override
    public void transferState(StateCodec codec) {
        RowPair found = exactSearch.shortestStartRows();
        RowPair shortest = found != null ? found : algebra.startRowsOf(best.presses());
        shortest = new RowPair(codec.transfer(shortest.above()), codec.transfer(shortest.first()));
        int bound = codec.transfer(lowerBound());
        if (codec.isReading()) {
            best.offer(algebra.quietPattern(shortest.xorWith(algebra.startRowsOf(anySolution)))
                    .xorWith(anySolution));
            best.raiseLowerBound(bound);
        }
        stage = codec.transfer(stage);
        symmetricSearch.transferState(codec);
        exactSearch.position().transfer(codec);
        if (stage != Stage.SPARSE && stage != Stage.EXACT) {
            setPosition.transfer(codec);
        }
    }

    @Override
    public int presses() {
        return exactSearch.presses();
    }

    @Override
    public int lowerBound() {
        return exactSearch.lowerBound();
    }

    @Override
    public OptionalDouble shareDone() {
        return stage == Stage.EXACT ? exactSearch.position().scan.shareDone() : OptionalDouble.empty();
    }
}
