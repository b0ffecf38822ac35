package io.puzzleq.jobs.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class SolverPoolTest {
    @Test
    void helperTasksRunOnlyOnIdleThreadsAndYieldToAWaitingJob() throws Exception {
        AtomicBoolean otherThreadsAreBusy = new AtomicBoolean(true);
        Semaphore search = new Semaphore(0);
        CompletableFuture<Boolean> jobRan = new CompletableFuture<>();
        Semaphore helperRuns = new Semaphore(0);
        try (SolverPool pool = new SolverPool("test", 2, otherThreadsAreBusy::get)) {
            pool.execute(search::acquireUninterruptibly);
            assertThatThrownBy(() -> pool.executeIfIdle(() -> {})).isInstanceOf(RejectedExecutionException.class);
            otherThreadsAreBusy.set(false);
            pool.executeIfIdle(new Runnable() {
                @Override
                public void run() {
                    helperRuns.release();
                    try {
                        pool.executeIfIdle(this);
                    } catch (RejectedExecutionException rejected) {
                        search.release();
                    }
                }
            });
            assertThat(helperRuns.tryAcquire(3, 1, TimeUnit.MINUTES)).isTrue();
            Semaphore job = new Semaphore(0);
            pool.execute(() -> {
                jobRan.complete(true);
                job.acquireUninterruptibly();
            });
            assertThat(jobRan.get(1, TimeUnit.MINUTES)).isTrue();
            job.release();
            search.release();
        }
    }
}
