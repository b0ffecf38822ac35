package io.puzzleq.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a fault round's two workers, one small and one larger, and records which jobs they were running when killed. */
public final class WorkerFleet {
    public static final int SESSION_MILLIS = 6000;
    public static final String SHORT_TIMEOUTS =
            "session.timeout.ms=" + SESSION_MILLIS + "\ntransaction.timeout.ms=5000\n";
    public static final int SIZE = 2;

    /** How many workers were killed while they ran each job, by {@code batch/index}. */
    public final Map<String, Integer> crashedAttempts = new HashMap<>();

    private final Sandbox sandbox;
    private final List<ChildProcess> workers = new ArrayList<>();

    public WorkerFleet(Sandbox sandbox) throws IOException {
        this.sandbox = sandbox;
        for (int slot = 0; slot < SIZE; slot++) {
            workers.add(start(slot));
        }
    }

    public static String clientId(int slot) {
        return "worker-" + slot;
    }

    private ChildProcess start(int slot) throws IOException {
        String config = sandbox.write(clientId(slot) + ".properties", SHORT_TIMEOUTS + "client.id=" + clientId(slot));
        return sandbox.start(List.of(
                "sh",
                "-c",
                "JAVA_OPTS=\"${JAVA_OPTS:-} -Xmx$1\" exec \"$0\" worker --wait-for-kafka --threads $2 --command-config \"$3\"",
                Sandbox.launcher(),
                slot == 0 ? "256m" : "512m",
                slot == 0 ? "1" : "3",
                config));
    }

    /** Waits until the worker has reached Kafka, and returns it. */
    public ChildProcess get(int slot) throws InterruptedException {
        id(slot);
        return workers.get(slot);
    }

    public String id(int slot) throws InterruptedException {
        return workers.get(slot).awaitErr("as worker (\\w+)\n").group(1);
    }

    /**
     * Kills the worker and starts another in its slot.
     *
     * @param announcements read just before, to tell which jobs the worker was running
     */
    public void kill(int slot, List<WorkerAnnouncement> announcements) throws Exception {
        String id = id(slot);
        workers.get(slot).close();
        announcements.stream()
                .filter(worker -> worker.profile().id().equals(id))
                .flatMap(worker -> worker.running().stream())
                .forEach(job -> crashedAttempts.merge(job.batch() + "/" + job.index(), 1, Integer::sum));
        workers.set(slot, start(slot));
    }

    public void replaceGracefully(int slot) throws Exception {
        ChildProcess leaving = get(slot);
        workers.set(slot, start(slot));
        leaving.signal("TERM").expect(0);
    }

    public void checkAlive() {
        assertThat(workers)
                .allSatisfy(
                        worker -> assertThat(worker.isAlive()).as(worker::err).isTrue());
    }

    public void stop() throws Exception {
        for (int slot = 0; slot < SIZE; slot++) {
            get(slot).signal("TERM").expect(0);
        }
    }
}
