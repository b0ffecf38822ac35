package io.puzzleq.solver.internal.chase;

import io.puzzleq.solver.internal.BitMatrix;

/** The ring of rows of one width, seen as polynomials over GF(2) modulo a fixed polynomial. */
final class RowRing {
    /* In a row that wraps, multiplying by z rotates the row by one cell. Cell j is z^j, and the modulus is z^width + 1.
     *
     * In a row that does not wrap, multiplying by z replaces each cell by its two neighbours. Cell j is the Fibonacci
     * polynomial F(j+1), where F(0) = 0, F(1) = 1 and F(k+1) = z F(k) + F(k-1). The modulus is F(width+1).
     *
     * Either way, the effect of a row's presses on that same row is a multiplication in the ring. */

    final int width;
    final int words;
    final boolean wraps;
    private final long lastMask;

    RowRing(int width, boolean wraps) {
        this.width = width;
        this.wraps = wraps;
        words = BitMatrix.wordsFor(width);
        lastMask = BitMatrix.lastWordMask(width);
    }

    long[] one() {
        long[] row = new long[words];
        row[0] = 1;
        return row;
    }

    /** Adds to {@code into} what pressing {@code row} toggles in that same row. */
    void addToggles(long[] row, long[] into) {
        addNeighbours(row, into);
        BitMatrix.xor(into, row);
        if (wraps) {
            into[0] ^= lastCell(row);
            into[words - 1] ^= (row[0] & 1) << (width - 1);
        }
    }

    private void addNeighbours(long[] row, long[] into) {
        long before = 0;
        long cells = row[0];
        for (int i = 0; i < words - 1; i++) {
            long after = row[i + 1];
            into[i] ^= (cells << 1 | before >>> 63) ^ (cells >>> 1 | after << 63);
            before = cells;
            cells = after;
        }
        into[words - 1] ^= ((cells << 1 | before >>> 63) ^ cells >>> 1) & lastMask;
    }

    private long lastCell(long[] row) {
        return row[words - 1] >>> (width - 1) & 1;
    }

    long[] timesZ(long[] row) {
        long[] product = new long[words];
        if (wraps) {
            long spill = lastCell(row);
            for (int i = 0; i < words; i++) {
                product[i] = row[i] << 1 | spill;
                spill = row[i] >>> 63;
            }
            product[words - 1] &= lastMask;
        } else {
            addNeighbours(row, product);
        }
        return product;
    }

    long[] times(Polynomial factor, long[] row) {
        long[] product = new long[words];
        for (int power = factor.degree(); power >= 0; power--) {
            product = timesZ(product);
            if (factor.hasTerm(power)) {
                BitMatrix.xor(product, row);
            }
        }
        return product;
    }

    Polynomial modulus() {
        Polynomial pastTheEnd = Polynomial.zero(width).addTerm(width);
        return wraps ? pastTheEnd.addTerm(0) : fibonacciSum(pastTheEnd);
    }

    Polynomial toPolynomial(long[] row) {
        Polynomial cells = Polynomial.zero(width);
        System.arraycopy(row, 0, cells.words, 0, words);
        return wraps ? cells : fibonacciSum(cells);
    }

    /** The sum of F(j+1) over the terms z^j of {@code cells}, by Clenshaw's recurrence. */
    private Polynomial fibonacciSum(Polynomial cells) {
        Polynomial sum = Polynomial.zero(width);
        Polynomial previous = Polynomial.zero(width);
        for (int cell = cells.degree(); cell >= 0; cell--) {
            previous.addShifted(sum, 1);
            if (cells.hasTerm(cell)) {
                previous.addTerm(0);
            }
            Polynomial next = previous;
            previous = sum;
            sum = next;
        }
        return sum;
    }
}
