package io.puzzleq.worker.record;

import static java.lang.Character.MAX_RADIX;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * How far a partition is done, as a commit stores it: every job before {@code next} is finished, but for the open ones.
 *
 * @param open by offset, the workers that started the job and neither finished it nor took their start back
 */
public record CommitMetadata(long next, NavigableMap<Long, List<String>> open) {
    /* The committed offset is the lowest unfinished one, and the metadata has the rest, with numbers in base 36:
     *
     *     pq1 <topic id> <offset> <next - offset> <worker>+<worker>=<open - offset>,<open - offset> ...
     */

    /** The broker's default for offset.metadata.max.bytes. */
    public static final int MAX_CHARACTERS = 4096;

    private static final String FORMAT_TAG = "pq1";

    public static CommitMetadata at(long offset) {
        return new CommitMetadata(offset, new TreeMap<>());
    }

    public long offset() {
        return open.isEmpty() ? next : open.firstKey();
    }

    /** Counts transaction markers too, until a lane has read past them. */
    public long unfinishedBefore(long end) {
        return open.size() + Math.max(0, end - next);
    }

    public OffsetAndMetadata toCommit(String topicId) {
        long offset = offset();
        Map<List<String>, StringJoiner> groups = new LinkedHashMap<>();
        open.forEach((job, workers) -> groups.computeIfAbsent(
                        workers, key -> new StringJoiner(",", String.join("+", key) + "=", ""))
                .add(Long.toString(job - offset, MAX_RADIX)));
        StringJoiner text = new StringJoiner(" ")
                .add(FORMAT_TAG)
                .add(topicId)
                .add(Long.toString(offset, MAX_RADIX))
                .add(Long.toString(next - offset, MAX_RADIX));
        groups.values().forEach(group -> text.add(group.toString()));
        return new OffsetAndMetadata(offset, text.toString());
    }

    /** Metadata that isn't ours, or isn't for this offset, is none. A commit for an earlier topic is none at all. */
    public static CommitMetadata of(@Nullable OffsetAndMetadata commit, String topicId) {
        if (commit == null) {
            return at(0);
        }
        long offset = commit.offset();
        String[] words = commit.metadata().split(" ");
        if (words.length < 4 || !words[0].equals(FORMAT_TAG) || !words[2].equals(Long.toString(offset, MAX_RADIX))) {
            return at(offset);
        }
        if (!words[1].equals(topicId)) {
            return at(0);
        }
        try {
            CommitMetadata read = new CommitMetadata(offset + Long.parseLong(words[3], MAX_RADIX), new TreeMap<>());
            for (int i = 4; i < words.length; i++) {
                int equals = words[i].indexOf('=');
                List<String> workers = equals == 0
                        ? List.of()
                        : List.of(words[i].substring(0, equals).split("\\+"));
                for (String distance : words[i].substring(equals + 1).split(",")) {
                    read.open.put(offset + Long.parseLong(distance, MAX_RADIX), workers);
                }
            }
            return read.offset() == offset ? read : at(offset);
        } catch (NumberFormatException | IndexOutOfBoundsException notOurs) {
            return at(offset);
        }
    }
}
