package io.puzzleq.files.merge;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Numbers the runs that results come from. A run is one batch or one call of {@code solve}, and its indexes start at 0.
 *
 * <p>The results of {@code solve} name no batch, so a new run is assumed at each file and at each index 0. That is only
 * a guess, because one run may have been cut into files or shuffled. {@link ResultMerger} therefore first tries to
 * read all such unnamed runs as one.
 */
final class SolveRuns {
    static final int MAX_RUNS = 50_000;

    private final Map<String, Integer> batches = new HashMap<>();
    private final BitSet unnamed = new BitSet();
    private final BitSet repeats = new BitSet();
    private final BitSet withOrdinaryResults = new BitSet();
    private final BitSet withOwnJobs = new BitSet();
    private final List<Counts> counts = new ArrayList<>();

    /** For each unnamed run that has ended, the number of its file, by the checksums of its results. */
    private final Map<Long, Integer> filesByChecksum = new HashMap<>();

    // Two different checksums make 64 bits, so that two runs don't look equal by chance.
    private final CRC32 checksum = new CRC32();
    private final CRC32C secondChecksum = new CRC32C();

    private int currentUnnamed = -1;
    private int currentFile;
    private long lastIndex;
    private boolean indexesRise = true;
    private boolean allStartAtZero = true;
    private boolean hasRepeatInOneFile;

    private static final class Counts {
        private long results;
        private long ordinaryResults;
    }

    /** Returns the result's run. Past {@link #MAX_RUNS} it throws {@link IllegalArgumentException}. */
    int add(int file, String batch, long index, byte[] json) {
        int run = batch.isEmpty() || index == MergeEntry.NONE
                ? addUnnamed(file, index, json)
                : batches.computeIfAbsent(batch, name -> newRun());
        counts.get(run).results++;
        return run;
    }

    private int addUnnamed(int file, long index, byte[] json) {
        if (currentUnnamed < 0 || file != currentFile || index == 0) {
            endUnnamedRun();
            currentUnnamed = newRun();
            unnamed.set(currentUnnamed);
            currentFile = file;
            allStartAtZero &= index == 0;
            lastIndex = MergeEntry.NONE;
        }
        if (index != MergeEntry.NONE) {
            indexesRise &= index > lastIndex;
            lastIndex = index;
        }
        checksum.update(json);
        secondChecksum.update(json);
        return currentUnnamed;
    }

    private int newRun() {
        if (counts.size() == MAX_RUNS) {
            throw new IllegalArgumentException("the results come from more than 50,000 batches or runs of solve");
        }
        counts.add(new Counts());
        return counts.size() - 1;
    }

    /** Call it also after the last result. */
    void endUnnamedRun() {
        if (currentUnnamed >= 0) {
            Integer earlierFile =
                    filesByChecksum.put(checksum.getValue() << 32 | secondChecksum.getValue(), currentFile);
            repeats.set(currentUnnamed, earlierFile != null);
            hasRepeatInOneFile |= earlierFile != null && earlierFile == currentFile;
        }
        currentUnnamed = -1;
        checksum.reset();
        secondChecksum.reset();
    }

    void countOrdinaryResult(int run, boolean hasIndex) {
        counts.get(run).ordinaryResults++;
        markOwnJob(run);
        if (hasIndex) {
            withOrdinaryResults.set(run);
        }
    }

    void markOwnJob(int run) {
        withOwnJobs.set(run);
    }

    /** Whether the run has a job that no other run has, which a mere rerun of parts doesn't. */
    boolean hasOwnJob(int run) {
        return withOwnJobs.get(run);
    }

    /** The runs that have ordinary results with an index. */
    BitSet withOrdinaryResults() {
        BitSet runs = (BitSet) withOrdinaryResults.clone();
        runs.andNot(repeats);
        return runs;
    }

    BitSet unnamed() {
        BitSet runs = (BitSet) unnamed.clone();
        runs.andNot(repeats);
        return runs;
    }

    boolean isUnnamed(int run) {
        return unnamed.get(run);
    }

    /** Whether the run has the same results as an earlier one, as when a file is given twice. */
    boolean isRepeat(int run) {
        return repeats.get(run);
    }

    long ordinaryResultsInRepeats() {
        return repeats.stream()
                .mapToLong(run -> counts.get(run).ordinaryResults)
                .sum();
    }

    boolean hasRepeatInOneFile() {
        return hasRepeatInOneFile;
    }

    /** Whether the indexes rise in each unnamed run, as {@code solve} prints them. If not, the guessed runs are false. */
    boolean areInOrder() {
        return indexesRise;
    }

    /** Whether each unnamed run starts at index 0, so that none is the rest of a run that was cut into files. */
    boolean allStartAtZero() {
        return allStartAtZero;
    }

    long size(int run) {
        return counts.get(run).results;
    }
}
