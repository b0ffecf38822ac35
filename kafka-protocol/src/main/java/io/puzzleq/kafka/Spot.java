package io.puzzleq.kafka;

/** A record's partition and offset in one number, for holding millions. They sort by partition, and then by offset. */
public final class Spot {
    private static final int OFFSET_BITS = 47;

    private Spot() {}

    public static long of(int partition, long offset) {
        return (long) partition << OFFSET_BITS | offset;
    }

    public static int partition(long spot) {
        return (int) (spot >>> OFFSET_BITS);
    }

    public static long offset(long spot) {
        return spot & (1L << OFFSET_BITS) - 1;
    }
}
