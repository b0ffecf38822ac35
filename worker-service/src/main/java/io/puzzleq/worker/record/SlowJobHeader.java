package io.puzzleq.worker.record;

import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.worker.lane.AttemptLimit;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * The header that lets the slow lane schedule a job without decoding it.
 *
 * @param minHeapBytes the heap that the job needs to start
 * @param handOvers how often it has been handed from one worker to another
 * @param crashedAttempts see {@link AttemptLimit}
 */
public record SlowJobHeader(long estimatedMillis, long minHeapBytes, int handOvers, List<String> crashedAttempts) {
    private static final Pattern FORM = Pattern.compile("\\d{1,12} \\d{1,12} \\d{1,3}( [0-9a-z]{1,8}){0,4}");

    /** A guess for a job that no worker has decoded. */
    public static SlowJobHeader defaultFor(JobRecord job) {
        return new SlowJobHeader(1000, job.heapToRead(), 0, List.of());
    }

    public static @Nullable SlowJobHeader parse(@Nullable String text) {
        if (text == null || !FORM.matcher(text).matches()) {
            return null;
        }
        List<String> words = List.of(text.split(" "));
        return new SlowJobHeader(
                Long.parseLong(words.get(0)),
                Long.parseLong(words.get(1)),
                Integer.parseInt(words.get(2)),
                words.subList(3, words.size()));
    }

    public SlowJobHeader with(int handOvers, List<String> crashedAttempts) {
        return new SlowJobHeader(estimatedMillis, minHeapBytes, handOvers, crashedAttempts);
    }

    public Header toHeader() {
        return JobHeaders.of(
                JobHeaders.SLOW_JOB,
                estimatedMillis + " " + minHeapBytes + " " + handOvers
                        + crashedAttempts.stream().map(id -> " " + id).collect(Collectors.joining()));
    }
}
