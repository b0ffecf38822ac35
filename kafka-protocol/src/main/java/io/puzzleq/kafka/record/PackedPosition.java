package io.puzzleq.kafka.record;

/** A record's partition and offset in one number, for holding millions. They sort by partition, and then by offset. */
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
