package io.puzzleq.kafka.record;

/**
 * Packs a record's partition and offset into one long, so that millions fit in memory. The longs sort by partition, and
 * then by offset.
 */
public final class PackedPosition {
    private static final int OFFSET_BITS = 47;

    private PackedPosition() {}

    public static long of(int partition, long offset) {
        return (long) partition << OFFSET_BITS | offset;
    }

    public static int partition(long position) {
        return (int) (position >>> OFFSET_BITS);
    }

    public static long offset(long position) {
        return position & (1L << OFFSET_BITS) - 1;
    }
}
