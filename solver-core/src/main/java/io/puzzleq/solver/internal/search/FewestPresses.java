package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.Shape;
import java.time.Duration;
import java.util.List;

/** Chooses the methods that look for the lightest of a board's 2^nullity solutions. See docs/methods.md. */
public final class FewestPresses {
    /** Up to here all solutions are weighed at once, so the tie rule holds. */
    private static final int ALWAYS_EXHAUSTIVE = 20;

    /** Symmetries shape the shares, so another value would be another scheme of sharing. */
    private static final int MAX_NULLITY_WITHOUT_SYMMETRY = 20;

    /** Word operations spent on looking for a sparse solution before an exact search: a few milliseconds' worth. */
    private static final long QUICK_LOOK = 1 << 22;

    /** A search of this length is worth the milliseconds that using the board's symmetry takes. */
    private static final double WORTH_A_START_NANOS = 2e8;

    /** For each pattern of a class, and for each solution. */
    private static final double PARITY_NANOS = 50;

    private static final double SPECTRUM_NANOS = 1;

    private static final double YEAR_IN_NANOS = 365 * 86_400e9;

    private FewestPresses() {}

    /** The bound that comes back holds for the one share, but the presses may lie in another. */
    public static Incumbent search(
            Shape shape, BitMatrix lights, BitMatrix someSolution, int part, int parts, Allowance allowance) {
        Incumbent best = new Incumbent(someSolution);
        best.prove(
                shape.nullity() == 0 ? best.weight() : (lights.count() + 4) / 5); // a press toggles at most five lights
        if (shape.nullity() == 0) {
            return best;
        }
        try {
            Solutions all = Solutions.all(shape, someSolution);
            List<Symmetry> symmetries =
                    shape.nullity() > MAX_NULLITY_WITHOUT_SYMMETRY ? Symmetry.of(shape, lights) : List.of();
            Solutions share = parts == 1 ? all : all.share(part, parts, symmetries, allowance);
            if (share.dimension() <= ALWAYS_EXHAUSTIVE) {
                prove(share, List.of(), best, allowance);
            } else {
                searchMany(
                        all, share, symmetries, (double) estimate(shape).time().toNanos() / parts, best, allowance);
            }
        } catch (Allowance.ExhaustedException stopped) {
            // The incumbent is a working solution with a proven bound at every moment.
        }
        return best;
    }

    /** The longer the exact search would take, the more it is worth to try to get round it, or to give it a start. */
    private static void searchMany(
            Solutions all,
            Solutions share,
            List<Symmetry> symmetries,
            double nanos,
            Incumbent best,
            Allowance allowance) {
        boolean exact = share.dimension() <= Long.SIZE;
        long work = (long) Math.max(QUICK_LOOK, Math.min(64 * QUICK_LOOK, nanos / 100));
        InformationSets sets = null;
        if (!exact
                || InformationSets.setUpWork(all.shape()) < work
                        && InformationSets.memoryBytes(all.shape()) <= allowance.memoryBytes()) {
            sets = new InformationSets(share, best, allowance);
            sets.search(work);
        }
        if (!best.isProven() && nanos > WORTH_A_START_NANOS) {
            SymmetricSolutions.search(all, symmetries, exact ? WORTH_A_START_NANOS : 1e10, best, allowance);
        }
        if (sets != null && nanos > 2 * allowance.timeLimitNanos()) {
            sets.deepen(allowance.timeLimitNanos() / 4);
        }
        if (exact && !best.isProven()) {
            prove(
                    share,
                    nanos > WORTH_A_START_NANOS ? share.images(symmetries, allowance) : List.of(),
                    best,
                    allowance);
        } else if (sets != null) {
            sets.search(Long.MAX_VALUE);
        }
    }

    private static void prove(Solutions share, List<Solutions.Image> images, Incumbent best, Allowance allowance) {
        Coset coset = new Coset(share, best.weight(), share.dimension() > ALWAYS_EXHAUSTIVE, allowance);
        try {
            searchExactly(coset, images, allowance);
        } finally {
            coset.offerLightestTo(best);
            best.prove(coset.lowerBound());
        }
    }

    static void searchExactly(Coset coset, List<Solutions.Image> images, Allowance allowance) {
        if (ParitySearch.suits(coset)) {
            new ParitySearch(coset, images, allowance).run();
        } else {
            weighAll(coset, allowance);
        }
    }

    static double exactNanos(Coset coset) {
        return ParitySearch.suits(coset)
                ? PARITY_NANOS * Math.pow(2, ParitySearch.largestRank(coset))
                : SPECTRUM_NANOS * Math.pow(2, coset.nullity());
    }

    static void weighAll(Coset coset, Allowance allowance) {
        Spectrum.scan(
                coset.allCells(),
                coset.nullity(),
                coset.lightestWeight(),
                choice -> true,
                allowance,
                (choice, weight) -> {
                    coset.offer(choice, weight);
                    return coset.lightestWeight();
                });
        coset.prove(coset.lightestWeight());
    }

    public static SearchCost estimate(Shape shape) {
        int nullity = shape.nullity();
        double cells = (double) shape.height() * shape.width();
        double nanos = 50 + cells / 4 + 5.0 * shape.height();
        long memory = 0;
        if (nullity > Long.SIZE) {
            nanos = YEAR_IN_NANOS;
            memory = InformationSets.memoryBytes(shape);
        } else if (nullity > 0) {
            nanos += 5 * cells;
            memory = (long) (CellGroups.BYTES_PER_GROUP * 4 * Math.min(cells, Math.pow(2, Math.min(nullity, 22))));
            if (nullity > ALWAYS_EXHAUSTIVE && hasHalfRankClasses(shape)) {
                nanos += 1e7 + PARITY_NANOS * Math.pow(2, nullity / 2.0);
                memory += ParitySearch.memoryBytes(nullity / 2 + 1);
            } else {
                nanos += (nullity > ALWAYS_EXHAUSTIVE ? SPECTRUM_NANOS : 2) * Math.pow(2, nullity);
            }
        }
        return new SearchCost(Duration.ofNanos((long) Math.min(nanos, YEAR_IN_NANOS)), memory);
    }

    /** A forecast only: the search itself computes the ranks. */
    private static boolean hasHalfRankClasses(Shape shape) {
        return shape.height() % 2 == (shape.hasClosedColumns() ? 0 : 1)
                && shape.width() % 2 == (shape.hasClosedRows() ? 0 : 1);
    }
}
