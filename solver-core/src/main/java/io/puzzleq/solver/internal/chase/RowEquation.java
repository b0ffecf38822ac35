package io.puzzleq.solver.internal.chase;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Solves {@code factor * x = row} in a {@link RowRing}, by a gcd in place of elimination. It is immutable. */
final class RowEquation {
    /* The extended Euclidean algorithm gives g = gcd(factor, modulus), and a u with u * factor = g in the ring. The equation
     * is solvable when g divides the row, and then x = u * (row / g). Its kernel is the multiples of modulus / g. The gcd
     * and each solve cost about width^2 / 64 word operations. */

    private final RowRing ring;
    private final Polynomial gcd;
    private final long[] inverse;
    private final long[] kernelGenerator;
    private final int nullity;

    RowEquation(RowRing ring, long[] factor) {
        this.ring = ring;
        Polynomial modulus = ring.modulus();
        Polynomial larger = modulus.copy();
        Polynomial largerFactor = Polynomial.zero(ring.width);
        Polynomial smaller = ring.toPolynomial(factor);
        Polynomial smallerFactor = Polynomial.zero(ring.width).addTerm(0);
        while (smaller.degree() >= 0) {
            for (int shift = larger.degree() - smaller.degree();
                    shift >= 0;
                    shift = larger.degree() - smaller.degree()) {
                larger.addShifted(smaller, shift);
                largerFactor.addShifted(smallerFactor, shift);
            }
            Polynomial rest = larger;
            larger = smaller;
            smaller = rest;
            Polynomial restFactor = largerFactor;
            largerFactor = smallerFactor;
            smallerFactor = restFactor;
        }
        gcd = larger;
        nullity = gcd.degree();
        inverse = ring.times(largerFactor, ring.one());
        kernelGenerator = nullity == 0 ? new long[ring.words] : ring.times(modulus.divideBy(gcd), ring.one());
    }

    int nullity() {
        return nullity;
    }

    long @Nullable [] solve(long[] row) {
        Polynomial remainder = ring.toPolynomial(row);
        Polynomial quotient = nullity == 0 ? remainder : remainder.divideBy(gcd);
        return nullity == 0 || remainder.degree() < 0 ? ring.times(quotient, inverse) : null;
    }

    /** A basis of the kernel. The stream is lazy, because it can have thousands of rows. */
    Stream<long[]> kernel() {
        return Stream.iterate(kernelGenerator, ring::timesZ).limit(nullity);
    }
}
