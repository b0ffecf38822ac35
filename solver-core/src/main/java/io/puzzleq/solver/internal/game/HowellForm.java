package io.puzzleq.solver.internal.game;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.ObjIntConsumer;

/** Rows that span a group of vectors, each starting further right than the last. */
record HowellForm(PackedDigits digits, List<Row> rows) {
    /* This is Howell's form, which does for any modulus what Gauss's does for a prime. A row's pivot divides the modulus, and
     * the multiple of the row that clears its pivot is spanned by the rows below. So a vector of the group that starts with
     * zeros is spanned by the rows that start no earlier, and each is one sum with fewer than `order` of each row. */

    /** @param order the modulus over the pivot */
    record Row(long[] vector, int position, int pivot, int order) {}

    /** Takes over the vectors. They wait by their first digit, so a banded matrix costs only its band. */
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

    /** Takes out a vector whose digit there divides all the others', and makes that digit a divisor of the modulus. */
    private static Row takePivot(PackedDigits digits, List<long[]> vectors, int position) {
        int modulus = digits.modulus;
        long[] least =
                Collections.min(vectors, Comparator.comparingInt(vector -> gcd(digits.get(vector, position), modulus)));
        vectors.remove(least);
        for (long[] other : vectors) {
            if (digits.get(other, position) % gcd(digits.get(least, position), modulus) != 0) {
                digits.addTo(least, other, 0); // only modulo 6, where an even digit and a 3 add up to a unit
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

    /** Makes each row's digits at later pivots the least that they can be, and returns itself. */
    HowellForm reduced(LongConsumer spend) {
        for (int i = rows.size() - 2; i >= 0; i--) {
            long[] vector = rows.get(i).vector;
            spend.accept(rows.size() - i + (long) vector.length * reduce(vector, rows.subList(i + 1, rows.size())));
        }
        return this;
    }

    /** Adds rows until the vector's digits at their places are under their pivots. Returns how many it added. */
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

    /** How many vectors it spans. */
    double size() {
        return rows.stream().mapToDouble(Row::order).reduce(1, (a, b) -> a * b);
    }
}
