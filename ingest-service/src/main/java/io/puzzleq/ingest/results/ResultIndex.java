package io.puzzleq.ingest.results;

import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.JobId;
import java.io.IOException;
import java.util.stream.IntStream;

/** The position of each result of one finished batch, with a hash of its id and its categories to filter by. */
final class ResultIndex {
    static final int BYTES_PER_RESULT = Long.BYTES + Integer.BYTES + 1;

    private final long[] positions;
    private final int[] idHashes;

    /**
     * For each result, a bit for each {@link ResultFilter.Category} that it is in. It is 0 until the result has been
     * read.
     */
    private final byte[] categories;

    private int missing;

    ResultIndex(int jobs) {
        positions = new long[jobs];
        idHashes = new int[jobs];
        categories = new byte[jobs];
        missing = jobs;
    }

    void add(long index, long position, byte[] result) throws IOException {
        if (index >= positions.length || categories[(int) index] != 0) {
            return;
        }
        ParsedResult parsed = ParsedResult.parse(result);
        JobId id = parsed.identity().id();
        positions[(int) index] = position;
        idHashes[(int) index] = id == null ? 0 : id.text().hashCode();
        categories[(int) index] = (byte) ResultFilter.Categories.of(parsed).bits();
        missing--;
    }

    boolean isComplete() {
        return missing == 0;
    }

    int jobs() {
        return positions.length;
    }

    /**
     * Returns positions in input order. With a filter on the id, some may only share its hash, so the caller applies
     * the limit.
     */
    long[] candidates(ResultFilter filter, int limit) {
        String id = filter.id();
        ResultFilter.Categories only = filter.only();
        return IntStream.range((int) Math.min(filter.from(), positions.length), positions.length)
                .filter(index -> (id == null || idHashes[index] == id.hashCode())
                        && (only == null || (categories[index] & only.bits()) != 0))
                .limit(Math.min(limit, id == null ? filter.limit() : Long.MAX_VALUE))
                .mapToLong(index -> positions[index])
                .toArray();
    }
}
