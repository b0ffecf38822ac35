package io.puzzleq.files.merge;

import io.puzzleq.files.order.ExternalSorter;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * A range of one run's indexes, which holds either an ordinary result or results of one split job's parts.
 *
 * @param run its number in {@link SolveRuns}
 * @param firstIndex the least index that has a result, or {@link #NONE}
 * @param lastIndex the greatest index that has a result
 * @param start the index that part 0 has or would have
 * @param n how many parts the job has, or 1 for an ordinary result
 * @param originalIndex a split job's index before the split, or {@link #NONE}
 * @param json the ordinary or merged result, or nothing if the role rules out printing it
 */
record MergeEntry(
        Role role, int run, long firstIndex, long lastIndex, long start, int n, long originalIndex, byte[] json) {
    static final long NONE = -1;

    private static final Role[] ROLES = Role.values();
    private static final int KEY_BYTES = 4 * Integer.BYTES + 5 * Long.BYTES + 1;

    /** What the range stands for in the output. */
    enum Role {
        ORDINARY,
        /** The position of a split job. Its merged result is printed here. */
        SPLIT_JOB,
        /** All parts of a split job that has its position elsewhere. They are either a second job or a rerun. */
        ALL_PARTS_AGAIN,
        /** Parts of a job of which some part has two indexes in this run. They may be an incomplete second job. */
        SOME_PARTS_AGAIN,
        /** Parts that were solved apart from their job's position. They only use up their indexes. */
        STRAY_PARTS
    }

    static MergeEntry ordinary(int run, long index, byte[] json) {
        return new MergeEntry(Role.ORDINARY, run, index, index, index, 1, NONE, json);
    }

    /** The index after that of the job's last part. */
    long end() {
        return start + n;
    }

    boolean isBefore(MergeEntry other) {
        return run != other.run ? run < other.run : firstIndex < other.firstIndex;
    }

    /** Sorts by run and then by {@code order}. The checksum that follows makes equal results neighbours. */
    byte[] key(int sortedRun, long order) {
        CRC32C checksum = new CRC32C();
        checksum.update(json);
        return ByteBuffer.allocate(KEY_BYTES)
                .putInt(sortedRun)
                .putLong(order)
                .putInt((int) checksum.getValue())
                .put((byte) role.ordinal())
                .putInt(run)
                .putLong(firstIndex)
                .putLong(lastIndex)
                .putLong(start)
                .putInt(n)
                .putLong(originalIndex)
                .array();
    }

    static MergeEntry of(ExternalSorter.Item item) {
        ByteBuffer key = ByteBuffer.wrap(item.key()).position(2 * Integer.BYTES + Long.BYTES);
        return new MergeEntry(
                ROLES[key.get()],
                key.getInt(),
                key.getLong(),
                key.getLong(),
                key.getLong(),
                key.getInt(),
                key.getLong(),
                item.value());
    }
}
