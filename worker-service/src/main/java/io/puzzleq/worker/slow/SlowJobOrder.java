package io.puzzleq.worker.slow;

import io.puzzleq.kafka.record.BatchJobKey;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Chooses which of a queue's waiting jobs starts next. */
final class SlowJobOrder {
    /*
     * Jobs start oldest first, with one exception. A long job that starts last keeps one thread busy while all others
     * idle. So the longest job in the oldest job's batch goes first, if it is longer than one thread's share of all
     * waiting work, and if waiting for its turn would take a tenth of its length. The "uneven" scenario of the pipeline
     * benchmark shows the gain.
     */

    static final Comparator<SlowJob> OLDEST_FIRST = Comparator.comparingLong(
                    (SlowJob it) -> it.record.record().timestamp())
            .thenComparingLong(SlowJob::offset)
            .thenComparingInt(it -> it.partition.partition());

    private static final int MAX_SKIPS = 32;

    private SlowJobOrder() {}

    static SlowJob next(List<SlowJob> waiting, int ownThreads, int allThreads) {
        SlowJob oldest = Collections.min(waiting, OLDEST_FIRST);
        SlowJob longest = oldest;
        long allMillis = 0;
        for (SlowJob job : waiting) {
            allMillis += job.slowHeader.estimatedMillis();
            if (job.slowHeader.estimatedMillis() > longest.slowHeader.estimatedMillis() && inOneBatch(job, oldest)) {
                longest = job;
            }
        }
        long millis = longest.slowHeader.estimatedMillis();
        if (longest == oldest || oldest.timesSkipped >= MAX_SKIPS || millis * allThreads < allMillis) {
            return oldest;
        }
        long millisAhead = 0;
        for (SlowJob job : waiting) {
            millisAhead += OLDEST_FIRST.compare(job, longest) < 0 ? job.slowHeader.estimatedMillis() : 0;
        }
        if (10 * millisAhead < millis * ownThreads) {
            return oldest;
        }
        oldest.timesSkipped++;
        return longest;
    }

    private static boolean inOneBatch(SlowJob one, SlowJob other) {
        BatchJobKey a = one.record.batchKey();
        BatchJobKey b = other.record.batchKey();
        return a != null && b != null && a.batch().equals(b.batch());
    }
}
