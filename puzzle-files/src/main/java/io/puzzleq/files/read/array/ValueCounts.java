package io.puzzleq.files.read.array;

import io.puzzleq.jobs.options.ValueType;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds out which values a file holds, for a message. */
final class ValueCounts implements ValueSink {
    private static final int MAX_LISTED = 8;

    private final double[] distinct = new double[MAX_LISTED + 1];
    private final long[] counts = new long[MAX_LISTED + 1];
    private int listed;
    private long total;
    private double least = Double.POSITIVE_INFINITY;
    private double greatest = Double.NEGATIVE_INFINITY;

    /** A float32 gets the few digits with which a user would type it. */
    static String format(double value) {
        return value == (long) value
                ? Long.toString((long) value)
                : value == (float) value ? Float.toString((float) value) : Double.toString(value);
    }

    @Override
    public void begin(ValueType type) {}

    @Override
    public void set(int at, double[] values, int count) {
        total += count;
        for (int i = 0; i < count; i++) {
            double value = values[i] + 0.0;
            least = value < least ? value : least;
            greatest = value > greatest ? value : greatest;
            if (listed <= MAX_LISTED) {
                int slot = 0;
                while (slot < listed && Double.compare(distinct[slot], value) != 0) {
                    slot++;
                }
                distinct[slot] = value;
                counts[slot]++;
                listed = Math.max(listed, slot + 1);
            }
        }
    }

    long total() {
        return total;
    }

    boolean areMoreThanTwo() {
        return listed > 2 || listed == 2 && distinct[0] != 0 && distinct[1] != 0;
    }

    /** For example, "0 (85 %) and 255 (15 %)". */
    String describe() {
        if (listed > MAX_LISTED) {
            return "many values, from " + format(least) + " to " + format(greatest);
        }
        List<String> each = IntStream.range(0, listed)
                .boxed()
                .sorted(Comparator.comparingDouble(slot -> distinct[slot]))
                .map(slot -> String.format(
                        Locale.ROOT, "%s (%.1f %%)", format(distinct[slot]), 100.0 * counts[slot] / total))
                .toList();
        return listed == 1
                ? "only " + format(distinct[0])
                : String.join(", ", each.subList(0, listed - 1)) + " and " + each.get(listed - 1);
    }
}
