package io.puzzleq.worker.record;

import io.puzzleq.kafka.record.JobHeaders;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * What travels with a slow job, so that a lane can schedule it without reading it.
 *
 * @param estimatedMillis its estimated time
 * @param minHeapBytes the heap without which it can't start
 * @param handOvers how often it has been handed from one worker to another
 * @param crashedAttempts the workers that seem to have died under it
 */
public record SlowJobHeader(long estimatedMillis, long minHeapBytes, int handOvers, List<String> crashedAttempts) {
    private static final Pattern FORM = Pattern.compile("\\d{1,12} \\d{1,12} \\d{1,3}( [0-9a-z]{1,8}){0,4}");

    /** For a job that nobody has read. */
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
                JobHeaders.ROUTE,
                estimatedMillis + " " + minHeapBytes + " " + handOvers
                        + crashedAttempts.stream().map(id -> " " + id).collect(Collectors.joining()));
    }
}
