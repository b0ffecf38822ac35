package io.puzzleq.worker.record;

import static java.lang.Character.MAX_RADIX;

import io.puzzleq.kafka.topic.Deployment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * How far a partition is done, as an offset commit stores it. Every job before {@code next} is finished, except for the
 * open ones.
 *
 * @param open for the offset of each open job, the workers that started it and have neither finished it nor given it up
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

    /** Removes a worker that is known to be alive from a job's attempts. */
    public static List<String> removeAttempt(List<String> attempts, String worker) {
        return attempts.stream().filter(other -> !other.equals(worker)).toList();
    }

    /** Adds a worker that starts the job. If the worker never finishes or clears the attempt, it counts as a crash. */
    public static List<String> addAttempt(List<String> attempts, String worker) {
        return Stream.concat(attempts.stream(), Stream.of(worker)).toList();
    }

    public long offset() {
        return open.isEmpty() ? next : open.firstKey();
    }

    /** The count includes transaction markers that no lane has read past yet. */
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

    /** Whether the commit exists, and has our metadata for its own offset. */
    public static boolean isIn(@Nullable OffsetAndMetadata commit) {
        String[] words = commit == null ? new String[0] : commit.metadata().split(" ");
        return commit != null
                && words.length >= 4
                && words[0].equals(FORMAT_TAG)
                && words[2].equals(Long.toString(commit.offset(), MAX_RADIX));
    }

    /**
     * Ignores metadata that we didn't write, or that is for another offset. A commit for an earlier topic of the same
     * name is ignored altogether.
     */
    public static CommitMetadata of(@Nullable OffsetAndMetadata commit, String topicId) {
        if (commit == null) {
            return at(0);
        }
        long offset = commit.offset();
        String[] words = commit.metadata().split(" ");
        if (!isIn(commit)) {
            return at(offset);
        }
        if (!Deployment.mayBeSameTopic(words[1], topicId)) {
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
