package io.puzzleq.kafka.time;

import java.time.Duration;
import java.time.Instant;

/** The clocks that a class decides by. Tests pass a {@link ManualTimeSource}, so that they need not sleep. */
public interface TimeSource {
    TimeSource SYSTEM = new TimeSource() {
        @Override
        public long nanos() {
            return System.nanoTime();
        }

        @Override
        public Instant now() {
            return Instant.now();
        }

        @Override
        public void sleep(Duration time) throws InterruptedException {
            Thread.sleep(time.toMillis());
        }
    };

    /** A monotonic clock for measuring intervals, like {@link System#nanoTime}. */
    long nanos();

    /** The wall clock, for times that are stored or shown. */
    Instant now();

    void sleep(Duration time) throws InterruptedException;
}
