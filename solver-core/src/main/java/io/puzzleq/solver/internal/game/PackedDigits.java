package io.puzzleq.solver.internal.game;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Arithmetic on vectors of digits modulo 2 to 9, packed into words. The first digit is the highest, so vectors compare in
 * lexicographic order.
 */
public final class PackedDigits {
    /* A digit takes 1, 4 or 8 bits, and all digits of a word are added at once. Modulo 2 that is XOR. Otherwise the bias is
     * chosen so that adding it to a sum of two digits sets the top bit exactly when the sum has reached the modulus, which
     * is then subtracted. */

    private static final long LOW_NIBBLES = 0x0F0F_0F0F_0F0F_0F0FL;
    private static final VarHandle BIG_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    final int modulus;
    final int bits;
    private final int logPerWord;
    private final long ones;
    private final long bias;

    public PackedDigits(int modulus) {
        this.modulus = modulus;
        bits = modulus == 2 ? 1 : modulus <= 8 ? 4 : 8;
        logPerWord = 6 - Integer.numberOfTrailingZeros(bits);
        ones = Long.divideUnsigned(-1L, (1L << bits) - 1);
        bias = ones * ((1L << bits - 1) - modulus);
    }

    public boolean isPrime() {
        return modulus == 2 || modulus % 2 == 1 && modulus < 9;
    }

    public int words(int digits) {
        return digits + (1 << logPerWord) - 1 >>> logPerWord;
    }

    int digitsIn(int words) {
        return words << logPerWord;
    }

    int wordOf(int position) {
        return position >>> logPerWord;
    }

    int get(long[] vector, int position) {
        return (int) (vector[position >>> logPerWord] >>> -bits * (position + 1)) & (1 << bits) - 1;
    }

    /** Sets a digit, which must be 0 before. */
    void put(long[] vector, int position, int digit) {
        vector[position >>> logPerWord] |= (long) digit << -bits * (position + 1);
    }

    /** Packs the cells, eight at a time. Throws {@link IllegalArgumentException} for a digit out of range. */
    long[] pack(byte[] cells, int words) {
        long[] vector = new long[words];
        long outOfRange = 0;
        int at = 0;
        for (; at + 8 <= cells.length; at += 8) {
            long eight = (long) BIG_ENDIAN.get(cells, at);
            outOfRange |= eight | eight + 0x0101_0101_0101_0101L * (128 - modulus);
            vector[at >>> logPerWord] |= packEight(eight) << -bits * (at + 8);
        }
        for (; at < cells.length; at++) {
            outOfRange |= cells[at] | cells[at] + 128 - modulus;
            put(vector, at, cells[at]);
        }
        if ((outOfRange & 0x8080_8080_8080_8080L) != 0) {
            throw new IllegalArgumentException("a cell is not 0 to " + (modulus - 1));
        }
        return vector;
    }

    private long packEight(long eight) {
        if (bits != 4) {
            return bits == 8 ? eight : eight * 0x0102_0408_1020_4080L >>> 56;
        }
        long pairs = (eight | eight >>> 4) & 0x00FF_00FF_00FF_00FFL;
        long fours = (pairs | pairs >>> 8) & 0x0000_FFFF_0000_FFFFL;
        return (fours | fours >>> 16) & 0xFFFF_FFFFL;
    }

    byte[] unpack(long[] vector, int count) {
        byte[] cells = new byte[count];
        int at = 0;
        for (; at + 8 <= count; at += 8) {
            BIG_ENDIAN.set(cells, at, unpackEight(vector[at >>> logPerWord] >>> -bits * (at + 8)));
        }
        for (; at < count; at++) {
            cells[at] = (byte) get(vector, at);
        }
        return cells;
    }

    private long unpackEight(long eight) {
        if (bits != 4) {
            return bits == 8
                    ? eight
                    : Long.reverseBytes((eight & 0xFF) * 0x8040_2010_0804_0201L >>> 7 & 0x0101_0101_0101_0101L);
        }
        long fours = (eight & 0xFFFF_FFFFL | eight << 16 & 0xFFFF_0000_0000L) & 0x0000_FFFF_0000_FFFFL;
        long pairs = (fours | fours << 8) & 0x00FF_00FF_00FF_00FFL;
        return (pairs | pairs << 4) & LOW_NIBBLES;
    }

    long add(long a, long b) {
        if (bits == 1) {
            return a ^ b;
        }
        long sum = a + b;
        return sum - (sum + bias >>> bits - 1 & ones) * modulus;
    }

    void addTo(long[] into, long[] other, int fromWord) {
        for (int i = fromWord; i < into.length; i++) {
            into[i] = add(into[i], other[i]);
        }
    }

    void addTimes(long[] into, long[] other, int times, int fromWord) {
        for (int time = 0; time < times; time++) {
            addTo(into, other, fromWord);
        }
    }

    long[] times(long[] vector, int factor) {
        long[] product = new long[vector.length];
        addTimes(product, vector, factor, 0);
        return product;
    }

    int sum(long word) {
        if (bits == 1) {
            return Long.bitCount(word);
        }
        return (int) (((word & LOW_NIBBLES) + (word >>> 4 & LOW_NIBBLES)) * 0x0101_0101_0101_0101L >>> 56);
    }

    int sum(long[] vector) {
        int sum = 0;
        for (long word : vector) {
            sum += sum(word);
        }
        return sum;
    }

    /** The position of the first digit that isn't 0, or -1. All words before {@code fromWord} must be 0. */
    int firstNonZero(long[] vector, int fromWord) {
        for (int i = fromWord; i < vector.length; i++) {
            if (vector[i] != 0) {
                return (i << logPerWord) + Long.numberOfLeadingZeros(vector[i]) / bits;
            }
        }
        return -1;
    }

    /** A new vector of the digits at these positions, in the given order. */
    long[] select(long[] vector, int[] positions) {
        long[] selected = new long[words(positions.length)];
        for (int i = 0; i < positions.length; i++) {
            put(selected, i, get(vector, positions[i]));
        }
        return selected;
    }

    /** Undoes {@link #select}. */
    void replace(long[] vector, int[] positions, long[] selected) {
        for (int i = 0; i < positions.length; i++) {
            vector[wordOf(positions[i])] ^=
                    (long) (get(vector, positions[i]) ^ get(selected, i)) << -bits * (positions[i] + 1);
        }
    }
}
