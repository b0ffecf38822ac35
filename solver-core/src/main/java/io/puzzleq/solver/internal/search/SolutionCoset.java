package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import io.puzzleq.solver.internal.chase.RowPair;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of solutions of one board: the base solution plus any sum of some independent quiet patterns.
 *
 * @param directions the start rows of those quiet patterns
 */
record SolutionCoset(BoardAlgebra algebra, BitMatrix base, List<RowPair> directions) {
    /** A symmetry as an affine map of choices. A choice maps to the offset plus the image of each direction that it chooses. */
    record SymmetryMap(Symmetry symmetry, long offset, long[] ofDirection) {
        long apply(long choice) {
            long image = offset;
            for (long rest = choice; rest != 0; rest &= rest - 1) {
                image ^= ofDirection[Long.numberOfTrailingZeros(rest)];
            }
            return image;
        }
    }

    static SolutionCoset all(BoardAlgebra algebra, BitMatrix anySolution) {
        return new SolutionCoset(algebra, anySolution, algebra.kernel().toList());
    }

    int dimension() {
        return directions.size();
    }

    BitMatrix get(BitSet choice) {
        return choice.isEmpty() ? base : algebra.quietPattern(sum(choice)).xorWith(base);
    }

    RowPair startRows(BitSet choice) {
        return sum(choice).xorWith(algebra.startRowsOf(base));
    }

    /**
     * Returns the k-th of n parts, which together hold every solution. Results name this scheme, so it must never change.
     *
     * <p>A part fixes, for each of the last few directions, whether it is added. The directions in which a solution differs
     * from its images are put first, so a part is as symmetric as the board as long as enough other directions are left. If
     * n is not a power of two, the first parts are half as large as the rest. If there are more parts than solutions, parts
     * repeat.
     */
    SolutionCoset part(int k, int n, List<Symmetry> symmetries, SearchBudget budget) {
        int parts = dimension() < Integer.SIZE - 1 ? Math.min(n, 1 << dimension()) : n;
        int depth = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(parts);
        int halved = parts - (1 << depth);
        int number = k % parts;
        long bits = number < 2 * halved ? number / 2 + ((long) (number % 2) << depth) : number - halved;
        int fixed = number < 2 * halved ? depth + 1 : depth;

        SolutionCoset ordered = symmetries.isEmpty() ? this : withSymmetryDifferencesFirst(symmetries, budget);
        BitSet choice = new BitSet();
        for (int bit = 0; bit < fixed; bit++) {
            choice.set(dimension() - 1 - bit, (bits >>> bit & 1) != 0);
        }
        return new SolutionCoset(algebra, ordered.get(choice), ordered.directions.subList(0, dimension() - fixed));
    }

    private SolutionCoset withSymmetryDifferencesFirst(List<Symmetry> symmetries, SearchBudget budget) {
        List<RowPair> candidates = new ArrayList<>(symmetryDifferences(base, symmetries, budget));
        directions.forEach(direction ->
                candidates.addAll(symmetryDifferences(algebra.quietPattern(direction), symmetries, budget)));
        candidates.addAll(directions);
        BitSetBasis basis = new BitSetBasis();
        List<RowPair> independent = new ArrayList<>();
        for (RowPair rows : candidates) {
            if (basis.add(bits(List.of(rows))) == null) {
                independent.add(rows);
            }
        }
        return new SolutionCoset(algebra, base, independent);
    }

    /** The solutions that all these symmetries leave unchanged, or null if there are none. */
    @Nullable
    SolutionCoset invariantUnder(List<Symmetry> symmetries, SearchBudget budget) {
        BitSetBasis symmetryDifferences = new BitSetBasis();
        List<RowPair> kept = new ArrayList<>();
        for (RowPair direction : directions) {
            BitSet cancelling = symmetryDifferences.add(
                    bits(symmetryDifferences(algebra.quietPattern(direction), symmetries, budget)));
            if (cancelling != null) {
                kept.add(sum(cancelling));
            }
        }
        BitSet choice = symmetryDifferences.coordinates(bits(symmetryDifferences(base, symmetries, budget)));
        return choice == null ? null : new SolutionCoset(algebra, get(choice), kept);
    }

    /** The maps of those symmetries that keep this coset's solutions inside it. There must be at most 64 directions. */
    List<SymmetryMap> symmetryMaps(List<Symmetry> symmetries, SearchBudget budget) {
        BitSetBasis basis = new BitSetBasis();
        directions.forEach(direction -> basis.add(bits(List.of(direction))));
        List<SymmetryMap> symmetryMaps = new ArrayList<>();
        for (Symmetry symmetry : symmetries) {
            long[] moved = new long[dimension() + 1];
            boolean inside = true;
            for (int i = 0; i < moved.length && inside; i++) {
                BitMatrix matrix = i == dimension() ? base : algebra.quietPattern(directions.get(i));
                BitSet difference = basis.coordinates(bits(symmetryDifferences(matrix, List.of(symmetry), budget)));
                inside = difference != null;
                moved[i] = (difference == null || difference.isEmpty()
                                ? 0
                                : difference.toLongArray()[0])
                        ^ (i == dimension() ? 0 : 1L << i);
            }
            if (inside) {
                symmetryMaps.add(new SymmetryMap(symmetry, moved[dimension()], moved));
            }
        }
        return symmetryMaps;
    }

    /** For each symmetry, the start rows of the difference between a solution or quiet pattern and its image. */
    private List<RowPair> symmetryDifferences(BitMatrix matrix, List<Symmetry> symmetries, SearchBudget budget) {
        budget.spend(8L * matrix.words().length + 32L * matrix.cols() * symmetries.size());
        return symmetries.stream()
                .map(symmetry -> new RowPair(
                        row(algebra.wrapsVertically() ? symmetry.changesIn(matrix, matrix.rows() - 1) : new BitSet()),
                        row(symmetry.changesIn(matrix, 0))))
                .toList();
    }

    private long[] row(BitSet cells) {
        return Arrays.copyOf(cells.toLongArray(), base.stride());
    }

    private BitSet bits(List<RowPair> rowPairs) {
        LongBuffer words = LongBuffer.allocate(2 * base.stride() * rowPairs.size());
        rowPairs.forEach(rows -> words.put(rows.above()).put(rows.first()));
        return BitSet.valueOf(words.array());
    }

    private RowPair sum(BitSet choice) {
        RowPair sum = new RowPair(new long[base.stride()], new long[base.stride()]);
        for (int i = choice.nextSetBit(0); i >= 0; i = choice.nextSetBit(i + 1)) {
            sum.xorWith(directions.get(i));
        }
        return sum;
    }
}
