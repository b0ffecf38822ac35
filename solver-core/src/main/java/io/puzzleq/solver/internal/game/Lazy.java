package io.puzzleq.solver.internal.game;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A value that takes long to work out, and that threads share. One thread works on it while the others wait. */
public final class Lazy<T> {
    private static final long WAIT_NANOS = 2_000_000;

    /** This is about a millisecond's work. */
    private static final long WORK_BETWEEN_CHECKS = 1 << 20;

    private final Function<LongConsumer, T> maker;
    private final AtomicBoolean isBeingMade = new AtomicBoolean();
    private volatile @Nullable T value;

    /** @param maker reports its word operations to its argument */
    public Lazy(Function<LongConsumer, T> maker) {
        this.maker = maker;
    }

    public boolean isReady() {
        return value != null;
    }

    /** @param check is called every few milliseconds of work or waiting. If it throws, another caller starts the work again */
    public T get(Runnable check) {
        while (value == null) {
            if (isBeingMade.compareAndSet(false, true)) {
                make(check);
            } else {
                LockSupport.parkNanos(WAIT_NANOS);
                check.run();
            }
        }
        return requireNonNull(value);
    }

    private void make(Runnable check) {
        long[] workSinceCheck = {0};
        try {
            if (value == null) {
                value = maker.apply(work -> {
                    workSinceCheck[0] += work;
                    if (workSinceCheck[0] >= WORK_BETWEEN_CHECKS) {
                        workSinceCheck[0] = 0;
                        check.run();
                    }
                });
            }
        } finally {
            isBeingMade.set(false);
        }
    }
}
