package io.puzzleq.files.merge;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.puzzleq.files.order.ExternalSorter;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A part's result while it waits to be merged. Its key sorts by the job's place, then by the job, and then by k.
 *
 * @param index {@link MergeEntry#NONE} if it has none
 * @param file the number of its file, or -1 if it came from Kafka
 */
record PartRecord(String whole, int k, long index, int run, int file, long line, byte[] json) {
    private static final Pattern PLACE = Pattern.compile("(\\d{1,12})-.*");

    /** The job's index before it was split, or {@link MergeEntry#NONE} if {@code whole} has only a hash. */
    long place() {
        Matcher numbered = PLACE.matcher(whole);
        return numbered.matches() ? Long.parseLong(numbered.group(1)) : MergeEntry.NONE;
    }

    byte[] key() {
        return ByteBuffer.allocate(3 * Long.BYTES + 3 * Integer.BYTES + 1 + whole.length())
                .putLong(place())
                .put((byte) whole.length())
                .put(whole.getBytes(US_ASCII))
                .putInt(k)
                .putLong(index)
                .putInt(run)
                .putInt(file)
                .putLong(line)
                .array();
    }

    static PartRecord of(ExternalSorter.Item item) {
        ByteBuffer key = ByteBuffer.wrap(item.key()).position(Long.BYTES);
        byte[] whole = new byte[key.get()];
        key.get(whole);
        return new PartRecord(
                new String(whole, US_ASCII),
                key.getInt(),
                key.getLong(),
                key.getInt(),
                key.getInt(),
                key.getLong(),
                item.value());
    }
}
