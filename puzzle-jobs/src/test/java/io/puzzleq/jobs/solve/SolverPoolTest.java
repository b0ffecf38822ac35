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
    void onlyAnIdleThreadIsLentAndAWaitingJobEndsTheLoan() throws Exception {
        AtomicBoolean coresAreTaken = new AtomicBoolean(true);
        Semaphore search = new Semaphore(0);
        CompletableFuture<Boolean> jobRan = new CompletableFuture<>();
        Semaphore stints = new Semaphore(0);
        try (SolverPool pool = new SolverPool("test", 2, coresAreTaken::get)) {
            pool.execute(search::acquireUninterruptibly);
            assertThatThrownBy(() -> pool.lend(() -> {})).isInstanceOf(RejectedExecutionException.class);
            coresAreTaken.set(false);
            pool.lend(new Runnable() {
                @Override
                public void run() {
                    stints.release();
                    try {
                        pool.lend(this);
                    } catch (RejectedExecutionException takenBack) {
                        search.release();
                    }
                }
            });
            assertThat(stints.tryAcquire(3, 1, TimeUnit.MINUTES)).isTrue();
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
