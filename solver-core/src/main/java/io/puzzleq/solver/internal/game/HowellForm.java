package io.puzzleq.solver.internal.game;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.ObjIntConsumer;

/** A matrix in Howell form, which is row echelon form for any modulus, prime or not. */
record HowellForm(PackedDigits digits, List<Row> rows) {
    /* Each row starts further right than the one before, and its first digit, the pivot, divides the modulus. Modulo a
     * composite number, a multiple of a row can have 0 at the pivot without being all 0. Howell form also requires that the
     * rows below span that multiple.
     *
     * Two things follow. A vector of the span that starts with zeros is spanned by the rows that start no earlier. And each
     * vector of the span is exactly one sum with fewer than `order` of each row. */

    /**
     * One row of the matrix.
     *
     * @param position the index of its pivot
     * @param order the modulus divided by the pivot
     */
    record Row(long[] vector, int position, int pivot, int order) {}

    /**
     * Eliminates, and takes ownership of the vectors. They are queued by the position of their first non-zero digit, so a
     * banded matrix costs only as much as its band.
     */
    static HowellForm of(PackedDigits digits, List<long[]> vectors, LongConsumer spend) {
        TreeMap<Integer, List<long[]>> waiting = new TreeMap<>();
        ObjIntConsumer<long[]> enqueue = (vector, fromWord) -> {
            int lead = digits.firstNonZero(vector, fromWord);
            if (lead >= 0) {
                waiting.computeIfAbsent(lead, position -> new ArrayList<>()).add(vector);
            }
        };
        vectors.forEach(vector -> enqueue.accept(vector, 0));
        List<Row> rows = new ArrayList<>();
        for (var next = waiting.pollFirstEntry(); next != null; next = waiting.pollFirstEntry()) {
            int position = next.getKey();
            int word = digits.wordOf(position);
            List<long[]> others = next.getValue();
            Row row = takePivot(digits, others, position);
            long[][] multiples = new long[digits.modulus][];
            for (long[] other : others) {
                int times = digits.modulus - digits.get(other, position) / row.pivot;
                if (multiples[times] == null) {
                    multiples[times] = digits.times(row.vector, times);
                }
                digits.addTo(other, multiples[times], word);
                enqueue.accept(other, word);
                spend.accept(other.length - word + 16);
            }
            if (row.pivot > 1) {
                enqueue.accept(digits.times(row.vector, row.order), word);
            }
            rows.add(row);
        }
        return new HowellForm(digits, rows);
    }

    /**
     * Removes a vector whose digit at this position divides all the others', and scales it so that the digit divides the
     * modulus.
     */
    private static Row takePivot(PackedDigits digits, List<long[]> vectors, int position) {
        int modulus = digits.modulus;
        long[] least =
                Collections.min(vectors, Comparator.comparingInt(vector -> gcd(digits.get(vector, position), modulus)));
        vectors.remove(least);
        for (long[] other : vectors) {
            if (digits.get(other, position) % gcd(digits.get(least, position), modulus) != 0) {
                // This happens only modulo 6, where an even digit and a 3 add up to a unit.
                digits.addTo(least, other, 0);
            }
        }
        int digit = digits.get(least, position);
        int pivot = gcd(digit, modulus);
        int unit = 1;
        while (unit * digit % modulus != pivot || gcd(unit, modulus) != 1) {
            unit++;
        }
        return new Row(unit == 1 ? least : digits.times(least, unit), position, pivot, modulus / pivot);
    }

    private static int gcd(int a, int b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    /** Makes each row's digits at later pivots as small as they can be, in place, and returns this matrix. */
    HowellForm reduced(LongConsumer spend) {
        for (int i = rows.size() - 2; i >= 0; i--) {
            long[] vector = rows.get(i).vector;
            spend.accept(rows.size() - i + (long) vector.length * reduce(vector, rows.subList(i + 1, rows.size())));
        }
        return this;
    }

    /**
     * Adds rows to the vector until its digit at each row's position is below that row's pivot. Returns the number of
     * additions.
     */
    int reduce(long[] vector, List<Row> by) {
        int added = 0;
        for (Row row : by) {
            int excess = digits.get(vector, row.position) / row.pivot;
            if (excess > 0) {
                digits.addTimes(vector, row.vector, row.order - excess, digits.wordOf(row.position));
                added += row.order - excess;
            }
        }
        return added;
    }

    /** The number of vectors that the rows span. */
    double size() {
        return rows.stream().mapToDouble(Row::order).reduce(1, (a, b) -> a * b);
    }
}
