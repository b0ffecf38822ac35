package io.puzzleq.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.e2e.support.ExactlyOnceChecker;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.util.List;

/** Keeps a long search or sample running throughout a fault round. Each must end exactly as it does under {@code solve}. */
final class LongSearches {
    /** Each of these takes about ten seconds. */
    private static final List<String> JOBS = List.of(
            "{\"kind\":\"lights-out\",\"wrap\":\"both\",\"timeLimitMs\":3600000,\"part\":[5,64],\"grid\":\""
                    + ("1".repeat(31) + "|").repeat(31) + "\"}\n",
            "{\"kind\":\"donut\",\"detail\":true,\"random\":{\"size\":\"128x128\",\"count\":130000,\"seed\":1}}\n");

    private final BatchService batches;
    private final List<String> undisturbed;
    private int submitted;

    LongSearches(Sandbox sandbox, BatchService batches) throws Exception {
        this.batches = batches;
        undisturbed = sandbox.puzzleq("solve", sandbox.write("long.jsonl", String.join("", JOBS)))
                .expect(0)
                .out()
                .lines()
                .toList();
    }

    private static String batch(int number) {
        return "long-" + number;
    }

    /** Submits the next job if the last one has ended. */
    void keepOneRunning() throws Exception {
        if (submitted == 0 || batches.status(batch(submitted - 1)).state().isFinal()) {
            byte[] job = JOBS.get(submitted % JOBS.size()).getBytes(UTF_8);
            batches.submit(
                    batch(submitted),
                    JobReaders.open("-", new ByteArrayInputStream(job), ReadOptions.NONE),
                    BatchListener.NONE);
            submitted++;
        }
    }

    void awaitEndAndExpectResults(ExactlyOnceChecker checker) {
        PlainKafka.until(() -> batches.status(batch(submitted - 1)).state().isFinal());
        for (int number = 0; number < submitted; number++) {
            checker.expectOne(batches.status(batch(number)), undisturbed.get(number % JOBS.size()));
        }
        System.out.println(submitted + " long searches and samples ran through the faults");
    }
}
