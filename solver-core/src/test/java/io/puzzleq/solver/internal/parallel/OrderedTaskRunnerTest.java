package io.puzzleq.solver.internal.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Every task here takes one millisecond on a clock that the tests move. */
class OrderedTaskRunnerTest {
    private static final long MILLISECOND = 1_000_000;

    /** Runs each helper to its end on another thread, which makes the order of events certain. */
    private static final Executor BLOCKING =
            task -> CompletableFuture.runAsync(task, helper -> new Thread(helper).start())
                    .join();

    private final Thread owner = Thread.currentThread();
    private final AtomicLong nanos = new AtomicLong();

    private OrderedTaskRunner runner(Executor executor) {
        return new OrderedTaskRunner(new HelperThreads(executor, 1), nanos::get);
    }

    @Test
    void aHelperStartsAfterFiveMillisecondsAndQueuesAgainAfterTwenty() {
        List<Long> submittedAtMillis = new ArrayList<>();
        List<Long> results = new ArrayList<>();
        Executor recording = task -> {
            submittedAtMillis.add(nanos.get() / MILLISECOND);
            BLOCKING.execute(task);
        };
        runner(recording)
                .run(
                        30,
                        work -> {},
                        (number, spend) -> {
                            nanos.addAndGet(MILLISECOND);
                            return number;
                        },
                        results::add);
        assertThat(submittedAtMillis).containsExactly(5L, 25L);
        assertThat(results).isEqualTo(LongStream.range(0, 30).boxed().toList());
    }

    @Test
    void aHelpersFailureIsThrownToTheOwner() {
        assertThatThrownBy(() -> runner(BLOCKING)
                        .run(
                                30,
                                work -> {},
                                (number, spend) -> {
                                    nanos.addAndGet(MILLISECOND);
                                    if (Thread.currentThread() != owner) {
                                        throw new IllegalStateException("task " + number);
                                    }
                                    return number;
                                },
                                number -> {}))
                .hasMessageStartingWith("task ");
    }

    @Test
    void anExecutorThatRunsTasksInItsCallerDoesNotHideACancel() {
        AtomicInteger started = new AtomicInteger();
        LongConsumer cancelAfterTwenty = work -> {
            if (started.get() > 20) {
                throw new CancellationException();
            }
        };
        assertThatThrownBy(() -> runner(Runnable::run)
                        .run(
                                1000,
                                cancelAfterTwenty,
                                (number, spend) -> {
                                    started.incrementAndGet();
                                    nanos.addAndGet(MILLISECOND);
                                    spend.accept(1);
                                    return number;
                                },
                                number -> {}))
                .isInstanceOf(CancellationException.class);
        assertThat(started).hasValue(21);
    }
}
