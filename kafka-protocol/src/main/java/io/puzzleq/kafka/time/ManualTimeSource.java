package io.puzzleq.kafka.time;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** Time that moves only when a test advances it or something sleeps. It is not in src/test, because several modules' tests use it. */
public final class ManualTimeSource implements TimeSource {
    private final AtomicLong nanos = new AtomicLong();
    private final Instant start = Instant.now();

    public void advance(Duration time) {
        nanos.addAndGet(time.toNanos());
    }

    @Override
    public long nanos() {
        return nanos.get();
    }

    @Override
    public Instant now() {
        return start.plusNanos(nanos());
    }

    @Override
    public void sleep(Duration time) {
        advance(time);
    }
}
