package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.Seed;
import io.puzzleq.solver.internal.chase.Shape;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of a board's solutions: the base, plus any sum of the quiet patterns that grow from these independent seeds.
 */
record Solutions(Shape shape, BitMatrix base, List<Seed> directions) {
    /** What a symmetry does to a choice of directions: it gives the offset, plus the image of each chosen one. */
    record Image(Symmetry symmetry, long offset, long[] ofDirection) {
        long of(long choice) {
            long image = offset;
            for (long rest = choice; rest != 0; rest &= rest - 1) {
                image ^= ofDirection[Long.numberOfTrailingZeros(rest)];
            }
            return image;
        }
    }

    static Solutions all(Shape shape, BitMatrix someSolution) {
        return new Solutions(shape, someSolution, shape.kernel().toList());
    }

    int dimension() {
        return directions.size();
    }

    BitMatrix get(BitSet choice) {
        return choice.isEmpty() ? base : shape.quietPattern(sum(choice)).xorWith(base);
    }

    /**
     * The k-th of n shares, which together hold every solution. Results name this scheme, so it must never change.
     *
     * <p>A share fixes whether each of the last few directions is added. Those that symmetries move a solution along are put
     * first, so a share is as symmetric as the board while enough others are left. Where n is no power of two, the first
     * shares are half as large as the rest. Past one for each solution, shares repeat.
     */
    Solutions share(int k, int n, List<Symmetry> symmetries, Allowance allowance) {
        int shares = dimension() < Integer.SIZE - 1 ? Math.min(n, 1 << dimension()) : n;
        int depth = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(shares);
        int halved = shares - (1 << depth);
        int number = k % shares;
        long bits = number < 2 * halved ? number / 2 + ((long) (number % 2) << depth) : number - halved;
        int fixed = number < 2 * halved ? depth + 1 : depth;

        Solutions ordered = symmetries.isEmpty() ? this : withMovesFirst(symmetries, allowance);
        BitSet choice = new BitSet();
        for (int bit = 0; bit < fixed; bit++) {
            choice.set(dimension() - 1 - bit, (bits >>> bit & 1) != 0);
        }
        return new Solutions(shape, ordered.get(choice), ordered.directions.subList(0, dimension() - fixed));
    }

    private Solutions withMovesFirst(List<Symmetry> symmetries, Allowance allowance) {
        List<Seed> candidates = new ArrayList<>(moves(base, symmetries, allowance));
        directions.forEach(direction -> candidates.addAll(moves(shape.quietPattern(direction), symmetries, allowance)));
        candidates.addAll(directions);
        Span span = new Span();
        List<Seed> independent = new ArrayList<>();
        for (Seed seed : candidates) {
            if (span.offer(bits(List.of(seed))) == null) {
                independent.add(seed);
            }
        }
        return new Solutions(shape, base, independent);
    }

    /** Those that the symmetries leave as they are, or null if there are none. */
    @Nullable
    Solutions keptBy(List<Symmetry> symmetries, Allowance allowance) {
        Span moves = new Span();
        List<Seed> kept = new ArrayList<>();
        for (Seed direction : directions) {
            BitSet cancelling = moves.offer(bits(moves(shape.quietPattern(direction), symmetries, allowance)));
            if (cancelling != null) {
                kept.add(sum(cancelling));
            }
        }
        BitSet choice = moves.recipe(bits(moves(base, symmetries, allowance)));
        return choice == null ? null : new Solutions(shape, get(choice), kept);
    }

    /** For up to 64 directions. It leaves out each symmetry that maps one of these solutions to one that is not among them. */
    List<Image> images(List<Symmetry> symmetries, Allowance allowance) {
        Span span = new Span();
        directions.forEach(direction -> span.offer(bits(List.of(direction))));
        List<Image> images = new ArrayList<>();
        for (Symmetry symmetry : symmetries) {
            long[] moved = new long[dimension() + 1];
            boolean inside = true;
            for (int i = 0; i < moved.length && inside; i++) {
                BitMatrix matrix = i == dimension() ? base : shape.quietPattern(directions.get(i));
                BitSet move = span.recipe(bits(moves(matrix, List.of(symmetry), allowance)));
                inside = move != null;
                moved[i] =
                        (move == null || move.isEmpty() ? 0 : move.toLongArray()[0]) ^ (i == dimension() ? 0 : 1L << i);
            }
            if (inside) {
                images.add(new Image(symmetry, moved[dimension()], moved));
            }
        }
        return images;
    }

    /** For each symmetry, the seed of the difference between a solution or a quiet pattern and its image. */
    private List<Seed> moves(BitMatrix matrix, List<Symmetry> symmetries, Allowance allowance) {
        allowance.spend(8L * matrix.words().length + 32L * matrix.cols() * symmetries.size());
        return symmetries.stream()
                .map(symmetry -> new Seed(
                        row(shape.hasClosedColumns() ? symmetry.changesIn(matrix, matrix.rows() - 1) : new BitSet()),
                        row(symmetry.changesIn(matrix, 0))))
                .toList();
    }

    private long[] row(BitSet cells) {
        return Arrays.copyOf(cells.toLongArray(), base.stride());
    }

    private BitSet bits(List<Seed> seeds) {
        LongBuffer words = LongBuffer.allocate(2 * base.stride() * seeds.size());
        seeds.forEach(seed -> words.put(seed.above()).put(seed.first()));
        return BitSet.valueOf(words.array());
    }

    private Seed sum(BitSet choice) {
        Seed sum = new Seed(new long[base.stride()], new long[base.stride()]);
        for (int i = choice.nextSetBit(0); i >= 0; i = choice.nextSetBit(i + 1)) {
            BitMatrix.xor(sum.above(), directions.get(i).above());
            BitMatrix.xor(sum.first(), directions.get(i).first());
        }
        return sum;
    }
}
