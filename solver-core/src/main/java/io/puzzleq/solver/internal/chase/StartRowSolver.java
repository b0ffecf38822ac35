package io.puzzleq.solver.internal.chase;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the start rows whose chase leaves no light on. It is immutable. */
final class StartRowSolver {
    /* A chase from empty start rows leaves some lights on, which are called the leftover. Chasing is linear, so the start
     * rows that cancel the leftover solve an equation in the RowRing.
     *
     * Let b be the effect of a row's presses on that row, and T the step from one pair of rows to the next. With all lights
     * off, a chase from the start rows (0, 1) gives the Fibonacci polynomials: row k is F(k+1) at b.
     *
     * A board that does not wrap vertically has one free row x, and needs F(height+1) x = the leftover.
     *
     * A board that does has two, s = (above, first), and needs (T^height + 1) s = the leftover. Chasing the leftover back by
     * k = height / 2 rows gives a pair r, and splits this into two equations of one row each:
     *   even height:  b F(k) first = r.first            b F(k) above = r.above
     *   odd height:   b G first = r.first + r.above     G (first + above) = r.above     with G = F(k+1) + F(k) */

    private final LightChaser chaser;
    private final RowEquation firstRowEquation;
    private final @Nullable RowEquation aboveRowEquation;
    private final boolean hasOddHeight;

    StartRowSolver(LightChaser chaser) {
        this.chaser = chaser;
        hasOddHeight = chaser.height % 2 == 1;
        RowRing ring = chaser.ring;
        RowPair unit = new RowPair(new long[ring.words], ring.one());
        if (chaser.wrapsVertically) {
            RowPair half = chaser.chase(unit, chaser.height / 2, null, null);
            long[] factor = hasOddHeight ? sum(half.above(), half.first()) : half.above();
            long[] timesB = new long[ring.words];
            ring.addToggles(factor, timesB);
            firstRowEquation = new RowEquation(ring, timesB);
            aboveRowEquation = hasOddHeight ? new RowEquation(ring, factor) : firstRowEquation;
        } else {
            firstRowEquation = new RowEquation(
                    ring, chaser.chase(unit, chaser.height, null, null).first());
            aboveRowEquation = null;
        }
    }

    int nullity() {
        return firstRowEquation.nullity() + (aboveRowEquation == null ? 0 : aboveRowEquation.nullity());
    }

    /** Returns start rows that cancel the leftover, or null if there are none. */
    @Nullable
    RowPair solve(RowPair leftover) {
        if (aboveRowEquation == null) {
            long[] first = firstRowEquation.solve(leftover.first());
            return first == null ? null : new RowPair(new long[first.length], first);
        }
        // Chasing upwards is chasing downwards with the two rows swapped.
        RowPair swapped = chaser.chase(new RowPair(leftover.first(), leftover.above()), chaser.height / 2, null, null);
        long[] first = firstRowEquation.solve(hasOddHeight ? sum(swapped.above(), swapped.first()) : swapped.above());
        long[] above = aboveRowEquation.solve(swapped.first());
        return first == null || above == null ? null : new RowPair(hasOddHeight ? sum(above, first) : above, first);
    }

    /** The start rows of a basis of the quiet patterns. Callers must not change them. */
    Stream<RowPair> kernel() {
        long[] none = new long[chaser.ring.words];
        if (aboveRowEquation == null) {
            return firstRowEquation.kernel().map(row -> new RowPair(none, row));
        }
        return Stream.concat(
                firstRowEquation.kernel().map(row -> new RowPair(hasOddHeight ? row : none, row)),
                aboveRowEquation.kernel().map(row -> new RowPair(row, none)));
    }

    private static long[] sum(long[] a, long[] b) {
        long[] sum = a.clone();
        BitMatrix.xor(sum, b);
        return sum;
    }
}
