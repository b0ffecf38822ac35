package io.puzzleq.ingest.results;

import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.JobId;
import java.io.IOException;
import java.util.stream.IntStream;

/** Where each result of one finished batch is, with enough of it to select by. */
final class ResultIndex {
    static final int BYTES_A_RESULT = Long.BYTES + Integer.BYTES + 1;

    private final long[] spots;
    private final int[] idHashes;

    /** A bit for each {@link ResultFilter.Category}, so 0 until the result has come. */
    private final byte[] sorts;

    private int missing;

    ResultIndex(int jobs) {
        spots = new long[jobs];
        idHashes = new int[jobs];
        sorts = new byte[jobs];
        missing = jobs;
    }

    void add(long index, long spot, byte[] result) throws IOException {
        if (index >= spots.length || sorts[(int) index] != 0) {
            return;
        }
        ParsedResult summary = ParsedResult.parse(result);
        JobId id = summary.identity().id();
        spots[(int) index] = spot;
        idHashes[(int) index] = id == null ? 0 : id.text().hashCode();
        sorts[(int) index] = (byte) ResultFilter.Categories.of(summary).bits();
        missing--;
    }

    boolean isWhole() {
        return missing == 0;
    }

    long bytes() {
        return (long) BYTES_A_RESULT * spots.length;
    }

    /** In input order. With an id, some may only share its hash, so the limit is left to the caller. */
    long[] candidates(ResultFilter selection, int most) {
        String id = selection.id();
        ResultFilter.Categories only = selection.only();
        return IntStream.range((int) Math.min(selection.from(), spots.length), spots.length)
                .filter(index -> (id == null || idHashes[index] == id.hashCode())
                        && (only == null || (sorts[index] & only.bits()) != 0))
                .limit(Math.min(most, id == null ? selection.limit() : Long.MAX_VALUE))
                .mapToLong(index -> spots[index])
                .toArray();
    }
}
