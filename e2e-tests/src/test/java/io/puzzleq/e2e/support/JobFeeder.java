package io.puzzleq.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.harness.ChildProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.locks.LockSupport;

/**
 * Writes a batch's jobs to the stdin of submit processes. Each gets them from the first job on, and only as far as they
 * are released.
 */
public final class JobFeeder {
    public final String batch;
    public final Workload workload;
    public final long total;
    public volatile long released;

    public JobFeeder(String batch, Workload workload, long total) {
        this.batch = batch;
        this.workload = workload;
        this.total = total;
    }

    public ChildProcess feed(ChildProcess submit) {
        Thread thread = new Thread(() -> {
            try (OutputStream in = submit.stdin()) {
                for (long index = 0; index < total; index++) {
                    while (index >= released && submit.isAlive()) {
                        in.flush();
                        LockSupport.parkNanos(10_000_000);
                    }
                    in.write(workload.job(index).getBytes(UTF_8));
                }
            } catch (IOException killed) {
                // The submit was killed. The next one starts again from the first job.
            }
        });
        thread.setDaemon(true);
        thread.start();
        return submit;
    }
}
