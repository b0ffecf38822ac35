package io.puzzleq.jobs.solve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SolverPoolTest {
    private final AtomicBoolean otherThreadsAreBusy = new AtomicBoolean();
    private final SolverPool pool = new SolverPool("test", 2, otherThreadsAreBusy::get);
    private final CompletableFuture<Void> endOfTest = new CompletableFuture<>();

    @BeforeEach
    void occupyOneThread() {
        pool.execute(endOfTest::join);
    }

    @AfterEach
    void stopThreads() {
        endOfTest.complete(null);
        pool.close();
    }

    private boolean acceptsHelper(Runnable helperTask) {
        try {
            pool.executeIfIdle(helperTask);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    @Test
    void aHelperTaskNeedsAnIdleThreadAndNoBusyThreadsOutsideThePool() {
        otherThreadsAreBusy.set(true);
        assertThat(acceptsHelper(endOfTest::join)).isFalse();
        otherThreadsAreBusy.set(false);
        assertThat(acceptsHelper(endOfTest::join)).isTrue();
        assertThat(acceptsHelper(endOfTest::join)).isFalse();
    }

    @Test
    void aHelperTaskCanQueueItsContinuation() throws Exception {
        CompletableFuture<Boolean> continued = new CompletableFuture<>();
        pool.executeIfIdle(() -> continued.complete(acceptsHelper(() -> {})));
        assertThat(continued.get()).isTrue();
    }

    @Test
    void aHelperTaskCannotContinueWhileAJobWaits() throws Exception {
        CompletableFuture<Boolean> continued = new CompletableFuture<>();
        pool.executeIfIdle(() -> {
            pool.execute(() -> {});
            continued.complete(acceptsHelper(() -> {}));
        });
        assertThat(continued.get()).isFalse();
    }
}
