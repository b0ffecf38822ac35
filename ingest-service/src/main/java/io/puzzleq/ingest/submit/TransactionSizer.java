package io.puzzleq.ingest.submit;

/**
 * Decides how much a submit puts into one transaction. Kafka ends a transaction after 10 s, so the size starts small, and
 * follows the speed of the link.
 */
final class TransactionSizer {
    /** This takes a second at 2 Mbit/s. */
    static final long FIRST_BYTES = 256 << 10;

    private static final long MIN_BYTES = 16 << 10;
    private static final double TARGET_NANOS = 1.5e9;

    /** One quick transaction may be a burst that the link doesn't keep up. */
    private static final int MAX_GROWTH = 4;

    private final long maxBytes;
    private long bytes = FIRST_BYTES;

    TransactionSizer(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    long bytes() {
        return bytes;
    }

    /** A small and quick transaction says nothing about the link, because its input may have been slow. */
    void recordCommit(long sentBytes, long nanos) {
        if (sentBytes >= bytes || nanos > TARGET_NANOS) {
            long inTargetTime = (long) (sentBytes * TARGET_NANOS / Math.max(1, nanos));
            bytes = Math.max(MIN_BYTES, Math.min(inTargetTime, Math.min(maxBytes, MAX_GROWTH * bytes)));
        }
    }
}
