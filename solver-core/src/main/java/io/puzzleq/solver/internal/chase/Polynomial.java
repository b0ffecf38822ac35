package io.puzzleq.solver.internal.chase;

/** A mutable polynomial over GF(2). Bit {@code i} is the coefficient of z^i. */
final class Polynomial {
    final long[] words;
    private int topWord;

    /** Takes over the array, which needs a spare word above the highest degree that the polynomial will reach. */
    Polynomial(long[] words) {
        this.words = words;
        topWord = words.length - 1;
    }

    static Polynomial zero(int maxDegree) {
        return new Polynomial(new long[maxDegree / 64 + 2]);
    }

    Polynomial copy() {
        return new Polynomial(words.clone());
    }

    /**
     * The degree, or -1 for zero. The first call after a change writes to a field, and later calls only read. So call it
     * once before sharing a polynomial between threads.
     */
    int degree() {
        while (topWord > 0 && words[topWord] == 0) {
            topWord--;
        }
        return topWord * 64 + 63 - Long.numberOfLeadingZeros(words[topWord]);
    }

    boolean hasTerm(int power) {
        return (words[power >>> 6] >>> power & 1) != 0;
    }

    Polynomial addTerm(int power) {
        words[power >>> 6] ^= 1L << power;
        topWord = Math.max(topWord, power >>> 6);
        return this;
    }

    /** Adds {@code other} times z^shift. */
    void addShifted(Polynomial other, int shift) {
        int length = (other.degree() >> 6) + 1;
        int skip = shift >>> 6;
        long spill = 0;
        for (int i = 0; i < length; i++) {
            words[skip + i] ^= other.words[i] << shift | spill;
            spill = other.words[i] >>> 1 >>> ~shift;
        }
        words[skip + length] ^= spill;
        topWord = Math.max(topWord, skip + length);
    }

    /** Replaces this polynomial by the remainder, and returns the quotient. */
    Polynomial divideBy(Polynomial divisor) {
        Polynomial quotient = new Polynomial(new long[words.length]);
        for (int shift = degree() - divisor.degree(); shift >= 0; shift = degree() - divisor.degree()) {
            addShifted(divisor, shift);
            quotient.addTerm(shift);
        }
        return quotient;
    }
}
