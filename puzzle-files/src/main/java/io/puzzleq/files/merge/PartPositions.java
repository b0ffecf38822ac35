package io.puzzleq.files.merge;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** Finds where one split job stood among the jobs that were solved, from the indexes of its parts. */
final class PartPositions {
    /* split prints a job's parts one after another, so index - k is the same for all of them. The parts that share a
     * run and that start form a block. Usually there is one block. A rerun adds others, and so does a job that was
     * solved twice. One block becomes the job's position, and OutputOrder decides what the others are. */

    /** An upper estimate, with the block's entry. */
    static final int BYTES_PER_BLOCK = 240;

    private static final byte[] NO_JSON = new byte[0];

    private final SolveRuns runs;
    private final int n;
    private final long place;
    private final Map<Start, Block> blocks = new LinkedHashMap<>();
    private final Map<Integer, RunCounts> countsByRun = new HashMap<>();

    private record Start(int run, long index) {}

    private static final class Block {
        private final Start start;
        private final RunCounts counts;
        private final long firstIndex;
        private long lastIndex = MergeEntry.NONE;
        private int parts;

        Block(Start start, RunCounts counts, long firstIndex) {
            this.start = start;
            this.counts = counts;
            this.firstIndex = firstIndex;
        }
    }

    /** Counts the different indexes that each part has in one run. */
    private static final class RunCounts {
        private final int run;
        private int currentK = -1;
        private long lastIndex;
        private int indexesOfCurrent = Integer.MAX_VALUE;
        private int leastIndexesOfEarlier = Integer.MAX_VALUE;
        private int parts;
        private boolean hasPartTwice;

        RunCounts(int run) {
            this.run = run;
        }

        void add(int k, long index) {
            if (k != currentK) {
                leastIndexesOfEarlier = Math.min(leastIndexesOfEarlier, indexesOfCurrent);
                currentK = k;
                indexesOfCurrent = 1;
                parts++;
            } else if (index != lastIndex) {
                indexesOfCurrent++;
                hasPartTwice = true;
            }
            lastIndex = index;
        }

        int completeSets(int n) {
            return parts < n ? 0 : Math.min(leastIndexesOfEarlier, indexesOfCurrent);
        }
    }

    PartPositions(SolveRuns runs, int n, long place) {
        this.runs = runs;
        this.n = n;
        this.place = place;
    }

    /**
     * Parts must come sorted by their number, and then by index.
     *
     * @param run the run that it is to be placed in, which may stand for several of {@link SolveRuns}
     */
    void add(PartRecord part, int run) {
        if (part.index() == MergeEntry.NONE) {
            return;
        }
        // The guessed runs are trusted only if each looks like the whole output of solve.
        boolean trustsRuns = runs.areInOrder() && runs.allStartAtZero();
        RunCounts counts = countsByRun.computeIfAbsent(trustsRuns ? part.run() : run, RunCounts::new);
        counts.add(part.k(), part.index());
        Block block = blocks.computeIfAbsent(
                new Start(run, part.index() - part.k()), start -> new Block(start, counts, part.index()));
        if (part.index() > block.lastIndex) {
            block.lastIndex = part.index();
            block.parts++;
        }
    }

    int blockCount() {
        return blocks.size();
    }

    /**
     * Returns an entry for each block, with the job's position first.
     *
     * @param earlierExtraIndexes for a run, how many indexes the splitting of earlier jobs has added to it
     */
    List<MergeEntry> entries(byte[] merged, IntToLongFunction earlierExtraIndexes) {
        if (blocks.isEmpty()) {
            return List.of(new MergeEntry(
                    MergeEntry.Role.SPLIT_JOB, 0, MergeEntry.NONE, MergeEntry.NONE, MergeEntry.NONE, n, place, merged));
        }
        // A rerun leaves jobs out, so its run is the smaller one and its parts have the smaller indexes.
        Block position = blocks.values().stream()
                .max(Comparator.<Block, Boolean>comparing(block -> runs.hasOwnJob(block.counts.run))
                        .thenComparing(block -> place >= 0
                                && block.start.index() == place + earlierExtraIndexes.applyAsLong(block.start.run()))
                        .thenComparingLong(block -> runs.size(block.counts.run))
                        .thenComparing(block -> block.start.index() >= Math.max(0, place))
                        .thenComparingInt(block -> block.parts)
                        .thenComparingInt(block -> -block.start.run())
                        .thenComparingLong(block -> block.start.index()))
                .orElseThrow();
        List<Block> interleaved = interleavedCopies(position.counts);
        List<MergeEntry> entries = new ArrayList<>();
        for (Block block : interleaved.isEmpty() ? List.of(position) : interleaved) {
            entries.add(entry(block, MergeEntry.Role.SPLIT_JOB, merged));
            requireNonNull(blocks.remove(block.start));
        }
        for (Block block : blocks.values()) {
            MergeEntry.Role role = !interleaved.isEmpty() && block.counts == position.counts
                    ? MergeEntry.Role.STRAY_PARTS
                    : block.parts == n
                            ? MergeEntry.Role.ALL_PARTS_AGAIN
                            : block.counts.hasPartTwice
                                    ? MergeEntry.Role.SOME_PARTS_AGAIN
                                    : MergeEntry.Role.STRAY_PARTS;
            entries.add(entry(block, role, role == MergeEntry.Role.STRAY_PARTS ? NO_JSON : merged));
        }
        return entries;
    }

    /**
     * A run that has every part several times has that many jobs, even if their parts were mixed before solving. Returns
     * the blocks of their parts 0, or nothing if complete blocks account for all those jobs.
     */
    private List<Block> interleavedCopies(RunCounts counts) {
        int copies = counts.completeSets(n);
        if (copies < 2 || runs.isUnnamed(counts.run) && !runs.areInOrder()) {
            return List.of();
        }
        List<Block> withPartZero = blocks.values().stream()
                .filter(block -> block.counts == counts && block.firstIndex == block.start.index())
                .toList();
        return withPartZero.stream().filter(block -> block.parts == n).count() >= copies
                ? List.of()
                : withPartZero.stream().limit(copies).toList();
    }

    private MergeEntry entry(Block block, MergeEntry.Role role, byte[] json) {
        return new MergeEntry(
                role, block.start.run(), block.firstIndex, block.lastIndex, block.start.index(), n, place, json);
    }
}
