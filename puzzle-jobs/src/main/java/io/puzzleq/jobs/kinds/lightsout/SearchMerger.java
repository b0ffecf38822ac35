package io.puzzleq.jobs.kinds.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.PartMerger;
import io.puzzleq.jobs.model.ResultField;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the best presses among a search's parts, and the least of the parts' bounds. */
final class SearchMerger implements PartMerger {
    private @Nullable LightsOutAnswer best;
    private int currentK = -1;

    /** A part that was solved several times counts with its highest bound. */
    private int currentBound = Integer.MAX_VALUE;

    private int leastEarlierBound = Integer.MAX_VALUE;

    @Override
    public void add(Part part, Function<ResultField, String> result) {
        LightsOutAnswer answer = parse(result);
        if (best != null
                && (answer.count() >= 0 != best.count() >= 0
                        || !answer.cells().size().equals(best.cells().size()))) {
            throw new IllegalArgumentException("it is of another board");
        }
        if (part.k() != currentK) {
            leastEarlierBound = Math.min(leastEarlierBound, currentBound);
            currentK = part.k();
            currentBound = 0;
        }
        currentBound = Math.max(currentBound, answer.bound());
        if (best == null
                || answer.count() < best.count()
                || answer.count() == best.count() && answer.cells().sortsBefore(best.cells())) {
            best = answer;
        }
    }

    private static LightsOutAnswer parse(Function<ResultField, String> result) {
        boolean solvable = integer(result, ResultField.ANSWER, -1, Integer.MAX_VALUE) >= 0;
        ResultField gridField = solvable ? LightsOutAnswer.PRESSES : LightsOutAnswer.WITNESS;
        String json = result.apply(gridField);
        if (json.isEmpty()) {
            throw new IllegalArgumentException("it has no " + gridField.name());
        }
        Cells cells = JobDecoder.decodeGrid(json, requireNonNull(Kinds.find("lights-out")));
        int count = solvable ? cells.sum() : -1;
        if (!result.apply(ResultField.ANSWER).equals(Integer.toString(count))) {
            throw new IllegalArgumentException(
                    "answer is " + result.apply(ResultField.ANSWER) + ", but presses adds up to " + count);
        }
        return new LightsOutAnswer(
                cells,
                count,
                solvable ? integer(result, LightsOutAnswer.PART_BOUND, 0, count) : 0,
                result.apply(LightsOutAnswer.NULLITY).isEmpty()
                        ? LightsOutAnswer.NO_NULLITY
                        : integer(
                                result, LightsOutAnswer.NULLITY, 0, cells.size().cells()),
                json.startsWith("{"),
                AttemptCheck.parse(result));
    }

    private static int integer(Function<ResultField, String> result, ResultField field, int min, int max) {
        return (int) ParsedResult.integer(field.name(), result.apply(field), min, max);
    }

    /** A missing part could hold a solution of any length, so then the bound is 0. */
    @Override
    public Answer merged(boolean hasAllParts) {
        LightsOutAnswer found = requireNonNull(best);
        int bound = hasAllParts ? Math.min(found.count(), Math.min(leastEarlierBound, currentBound)) : 0;
        return new LightsOutAnswer(
                found.cells(), found.count(), bound, found.nullity(), found.packed(), found.attempt());
    }
}
