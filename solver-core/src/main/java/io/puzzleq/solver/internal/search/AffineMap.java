package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.Arrays;
import java.util.List;

/** An affine map from 32-bit patterns to bit vectors, with a table for each byte. */
final class AffineMap {
    private final long[][] table = new long[4 * 256][];

    AffineMap(long[] origin, List<long[]> imageOfBit) {
        long[] zero = new long[origin.length];
        Arrays.fill(table, zero);
        table[0] = origin;
        for (int bit = 0; bit < imageOfBit.size(); bit++) {
            int start = bit / 8 * 256;
            int value = 1 << bit % 8;
            for (int lower = 0; lower < value; lower++) {
                table[start + value + lower] = table[start + lower].clone();
                BitMatrix.xor(table[start + value + lower], imageOfBit.get(bit));
            }
        }
    }

    long[] apply(int pattern, long[] into) {
        long[] a = table[pattern & 0xFF];
        long[] b = table[256 + (pattern >>> 8 & 0xFF)];
        long[] c = table[512 + (pattern >>> 16 & 0xFF)];
        long[] d = table[768 + (pattern >>> 24)];
        for (int i = 0; i < into.length; i++) {
            into[i] = a[i] ^ b[i] ^ c[i] ^ d[i];
        }
        return into;
    }

    /** Applies a map whose vectors have one word. */
    long apply(int pattern) {
        return table[pattern & 0xFF][0]
                ^ table[256 + (pattern >>> 8 & 0xFF)][0]
                ^ table[512 + (pattern >>> 16 & 0xFF)][0]
                ^ table[768 + (pattern >>> 24)][0];
    }
}
