package io.puzzleq.kafka.record;

/**
 * What schedulers know of a batch.
 *
 * @param isSmall whether all its jobs together are so little work that it may pass larger batches
 * @param nanosPerJob the mean estimate of its first jobs
 */
public record Urgency(Priority priority, boolean isSmall, long nanosPerJob) {
    /** That of a batch whose record says nothing. */
    public static final Urgency DEFAULT = new Urgency(Priority.NORMAL, false, 1_000_000);

    public Priority effectivePriority() {
        return isSmall ? Priority.HIGH : priority;
    }

    public Urgency with(Priority other) {
        return new Urgency(other, isSmall, nanosPerJob);
    }
}
