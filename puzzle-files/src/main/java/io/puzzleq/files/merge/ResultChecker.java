package io.puzzleq.files.merge;

import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.ResultStatus;
import java.io.IOException;
import java.util.Set;

/** Parses a result for a merge, and checks every number that the merge or a table of samples relies on. */
final class ResultChecker {
    static final long MAX_INDEX = 999_999_999_999L;

    /** The only fields that can be very large and that no merge reads. */
    private static final Set<String> SKIPPED_FIELDS = Set.of("labels", "regions", "sizes", "job");

    private static final Set<String> SEARCH_GRIDS = Set.of("presses", "witness");

    private ResultChecker() {}

    static ParsedResult parsePart(byte[] json) throws IOException {
        return ParsedResult.parse(json, name -> !SKIPPED_FIELDS.contains(name));
    }

    /** A damaged result throws {@link IllegalArgumentException} or {@code InvalidJobException}. */
    static ParsedResult parseAndCheck(byte[] json) throws IOException {
        ParsedResult result =
                ParsedResult.parse(json, name -> !SKIPPED_FIELDS.contains(name) && !SEARCH_GRIDS.contains(name));
        checkIfPresent(result, "index", 0, MAX_INDEX);
        boolean isOnlyACheck = result.get("answer").isEmpty()
                && result.get("attemptWorks").matches("true|false")
                && result.identity().part() == null;
        if (result.status() != ResultStatus.OK || isOnlyACheck) {
            return result;
        }
        long answer = ParsedResult.integer("answer", result.get("answer"), -1, Long.MAX_VALUE);
        checkIfPresent(result, "lowerBound", 0, Math.max(0, answer));
        checkIfPresent(result, Part.MISSING.name(), 1, Part.MAX_PARTS);
        Part part = result.identity().part();
        if (SampleResult.isSample(result)) {
            SampleResult.parse(result);
        } else if (part != null && part.whole() != null) {
            ParsedResult withGrid = parsePart(json);
            PartAccumulator.mergerFor(withGrid).add(part, field -> withGrid.get(field.name()));
        }
        return result;
    }

    private static void checkIfPresent(ParsedResult result, String field, long min, long max) {
        String text = result.scalars().get(field);
        if (text != null) {
            ParsedResult.integer(field, text, min, max);
        }
    }
}
