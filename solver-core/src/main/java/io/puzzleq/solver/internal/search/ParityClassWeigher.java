package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.stream.IntStream;

/** Weighs one parity class under one choice at a time, by popcounts. */
final class ParityClassWeigher {
    /* The state of the cell groups is a bit vector. A group has one bit for each 1 in the binary form of its delta, and each
     * word holds bits that count for the same power of two. So the weight is a sum of shifted popcounts. The bits of a group
     * with a negative delta are inverted, so that every set bit adds to minWeight. */

    private final long[] signatures;
    private final long[] inverted;
    private final int[] shifts;
    private int minWeight;

    ParityClassWeigher(CellGroups cells) {
        int[] next = new int[Integer.SIZE];
        cells.forEach((signature, delta) -> {
            for (int rest = Math.abs(delta); rest != 0; rest &= rest - 1) {
                next[Integer.numberOfTrailingZeros(rest)]++;
            }
        });
        shifts = IntStream.range(0, next.length)
                .flatMap(shift ->
                        IntStream.range(0, BitMatrix.wordsFor(next[shift])).map(word -> shift))
                .toArray();
        for (int word = shifts.length - 1; word >= 0; word--) {
            next[shifts[word]] = word * 64;
        }
        signatures = new long[shifts.length * 64];
        inverted = new long[shifts.length];
        minWeight = cells.baseWeight;
        cells.forEach((signature, delta) -> {
            minWeight += Math.min(0, delta);
            for (int rest = Math.abs(delta); rest != 0; rest &= rest - 1) {
                int bit = next[Integer.numberOfTrailingZeros(rest)]++;
                signatures[bit] = signature;
                inverted[bit >>> 6] |= (delta < 0 ? 1L : 0L) << bit;
            }
        });
    }

    int words() {
        return shifts.length;
    }

    /** The bits under the empty choice. */
    long[] origin() {
        return inverted.clone();
    }

    /** The bits that a choice flips. */
    long[] flips(long choice) {
        long[] flips = new long[words()];
        for (int bit = 0; bit < signatures.length; bit++) {
            flips[bit >>> 6] |= (long) (Long.bitCount(signatures[bit] & choice) & 1) << bit;
        }
        return flips;
    }

    /** The weight of the sum of two bit vectors, one of which includes the origin. */
    int weigh(long[] a, long[] b) {
        int weight = minWeight;
        for (int word = 0; word < shifts.length; word++) {
            weight += Long.bitCount(a[word] ^ b[word]) << shifts[word];
        }
        return weight;
    }
}
