package io.puzzleq.files.merge;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.puzzleq.files.input.InputException;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.json.ParsedResult;
import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;

/** Takes results in any order, and gives one for each job, in the order of the input before it was split. For one thread. */
public final class ResultMerger implements ResultSink, Closeable {
    /* The last result may be a rerun of the first job's part, or may be a reason to refuse the input. So nothing is
     * printed before all is read, and everything waits in sorters that spill to disk:
     *
     *   1. ResultChecker checks each result as it comes, and MergeInput stores it.
     *   2. MergedJobs reads the parts sorted by job, and merges one job at a time.
     *   3. Each OutputOrder is tried without printing, until one fits the indexes.
     *   4. MergedResults walks that order again to print it. */

    private final MergeInput input;
    private boolean hasSamples;

    /** Results that are damaged or don't go together. Nothing has been printed when it is thrown. */
    public static final class MergeException extends IOException {
        private static final long serialVersionUID = 1;

        MergeException(String message) {
            super(message);
        }
    }

    /**
     * @param maxBytes of heap for the positions of one job's parts. It matters only if they were solved out of order
     * @param bufferBytes of heap for waiting results, past which they go to temporary files
     */
    public ResultMerger(long maxBytes, LongSupplier bufferBytes) {
        input = new MergeInput(maxBytes, bufferBytes);
    }

    /** Takes a result from Kafka. */
    @Override
    public void accept(byte[] json) throws IOException {
        accept(json, 0);
    }

    void startFile(String name) {
        input.startFile(name);
    }

    void accept(byte[] json, long line) throws IOException {
        ParsedResult result;
        try {
            result = ResultChecker.parseAndCheck(json);
        } catch (InvalidJobException | IllegalArgumentException | IOException e) {
            String location = input.locate(input.currentFile(), line, json);
            if (input.currentFile() >= 0 && ResultJson.find(json, "status") == null) {
                throw new InputException(
                        location
                                + ": this is not a result. Results come from solve, run, submit --wait or results, as JSON Lines");
            }
            throw new MergeException(location + ": can't use this result: "
                    + (e instanceof JsonProcessingException ? "it is not valid JSON" : e.getMessage()));
        }
        try {
            input.add(result, json, line);
        } catch (IllegalArgumentException tooManyRuns) {
            throw new MergeException(input.locate(input.currentFile(), line, json) + ": " + tooManyRuns.getMessage());
        }
        hasSamples |= SampleResult.isSample(result);
    }

    /**
     * Call it once, after the last result. What it returns can be used until the merger is closed.
     *
     * @param isFiltered whether results were left out on purpose, so that a gap in the indexes is no missing result
     */
    public MergedResults finish(boolean isFiltered) throws IOException {
        input.end();
        MergedResults joined = withUnnamedRunsJoined(isFiltered);
        boolean looksLikeSeveralRuns = joined.hasConflict() || joined.hasUnplacedParts() && input.runs.allStartAtZero();
        if (looksLikeSeveralRuns
                && input.runs.areInOrder()
                && input.runs.unnamed().cardinality() > 1) {
            return arrange(input.ordinary, IntUnaryOperator.identity(), false, isFiltered);
        }
        return joined;
    }

    private MergedResults withUnnamedRunsJoined(boolean isFiltered) throws IOException {
        SolveRuns runs = input.runs;
        BitSet withOrdinaryResults = runs.withOrdinaryResults();
        withOrdinaryResults.and(runs.unnamed());
        int joinedRun = (withOrdinaryResults.isEmpty() ? runs.unnamed() : withOrdinaryResults).nextSetBit(0);
        IntUnaryOperator placedRun = run -> runs.isUnnamed(run) ? joinedRun : run;
        SortedMergeEntries ordinary = input.ordinary;
        if (withOrdinaryResults.cardinality() > 1) {
            ordinary = input.newEntries();
            for (SortedMergeEntries.Reader reader = input.ordinary.readExcept(runs::isRepeat); reader.hasNext(); ) {
                MergeEntry entry = reader.take();
                ordinary.add(MergeEntry.ordinary(placedRun.applyAsInt(entry.run()), entry.firstIndex(), entry.json()));
            }
        }
        return arrange(ordinary, placedRun, runs.areInOrder() && runs.unnamed().cardinality() > 1, isFiltered);
    }

    private MergedResults arrange(
            SortedMergeEntries ordinary, IntUnaryOperator placedRun, boolean joinsRuns, boolean isFiltered)
            throws IOException {
        MergedJobs splitJobs = new MergedJobs(input, placedRun);
        BitSet runsWithOrdinaryResults = new BitSet();
        input.runs.withOrdinaryResults().stream().map(placedRun).forEach(runsWithOrdinaryResults::set);
        if (!splitJobs.byPlace.isEmpty()
                && splitJobs.haveDistinctPlaces
                && !splitJobs.mayHaveCopies
                && runsWithOrdinaryResults.cardinality() <= 1) {
            MergedResults byPlace = new MergedResults(
                    input,
                    splitJobs,
                    new OrderBySplitPosition(input.runs, ordinary, splitJobs),
                    hasSamples,
                    isFiltered);
            if (!byPlace.hasConflict()) {
                return byPlace;
            }
        }
        OutputOrder byIndex = new OrderByIndex(input, ordinary, splitJobs, runsWithOrdinaryResults, joinsRuns);
        return new MergedResults(input, splitJobs, byIndex, hasSamples, isFiltered);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
