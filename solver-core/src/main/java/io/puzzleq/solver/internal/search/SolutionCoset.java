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
 * Some of a board's solutions: the base, plus any sum of the quiet patterns that grow from these independent seeds.
 */
record SolutionCoset(BoardAlgebra algebra, BitMatrix base, List<RowPair> directions) {
    /** What a symmetry does to a choice of directions: it gives the offset, plus the image of each chosen one. */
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

    /**
     * The k-th of n shares, which together hold every solution. Results name this scheme, so it must never change.
     *
     * <p>A share fixes whether each of the last few directions is added. Those that symmetries move a solution along are put
     * first, so a share is as symmetric as the board while enough others are left. Where n is no power of two, the first
     * shares are half as large as the rest. Past one for each solution, shares repeat.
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

    /** Those that the symmetries leave as they are, or null if there are none. */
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

    /** For up to 64 directions. It leaves out each symmetry that maps one of these solutions to one that is not among them. */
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

    /** For each symmetry, the seed of the difference between a solution or a quiet pattern and its image. */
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
            BitMatrix.xor(sum.above(), directions.get(i).above());
            BitMatrix.xor(sum.first(), directions.get(i).first());
        }
        return sum;
    }
}
