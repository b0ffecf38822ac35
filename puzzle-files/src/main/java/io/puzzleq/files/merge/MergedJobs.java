package io.puzzleq.files.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.puzzleq.files.order.ExternalSorter;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.ResultEncoder;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/** The split jobs of an input, each merged from its parts. Only one job at a time is in memory. */
final class MergedJobs {
    /** An entry for the position of each job, in the order of their places. */
    final SortedMergeEntries byPlace;

    /** The other blocks of parts, by run and index. */
    final SortedMergeEntries otherParts;

    /** The runs in which some job has its position. */
    final BitSet runsWithPositions = new BitSet();

    /** Whether every job has a place, and no two have the same, as when they come from one call of split or sweep. */
    boolean haveDistinctPlaces = true;

    /** Whether a run has more parts of some job than one set, so that it may have that job twice. */
    boolean mayHaveCopies;

    /** How many complete sets of parts there are, beyond the first of each job. */
    long extraCompleteSets;

    /** How many jobs have no part with an index. */
    long withoutIndex;

    private final MergeInput input;
    private final IntUnaryOperator placedRun;
    private final SortedMergeEntries shortfalls;
    private final Map<Integer, Long> extraIndexesByRun = new HashMap<>();
    private final ResultEncoder encoder = new ResultEncoder();
    private long lastPlace = MergeEntry.NONE;

    /** @param placedRun maps each run to the one that its results are to be placed in */
    MergedJobs(MergeInput input, IntUnaryOperator placedRun) throws IOException {
        this.input = input;
        this.placedRun = placedRun;
        byPlace = input.newEntries();
        otherParts = input.newEntries();
        shortfalls = input.newEntries();
        ExternalSorter.Cursor<PartRecord> parts = input.readParts();
        PartRecord part = parts.next();
        while (part != null) {
            PartRecord first = part;
            long place = first.place();
            ParsedResult firstResult = ResultChecker.parsePart(first.json());
            PartAccumulator job = new PartAccumulator(firstResult, place);
            PartPositions positions = new PartPositions(
                    input.runs, requireNonNull(firstResult.identity().part()).n(), place);
            add(first, firstResult, job, positions);
            for (part = parts.next(); part != null && part.whole().equals(first.whole()); part = parts.next()) {
                add(part, ResultChecker.parsePart(part.json()), job, positions);
            }
            finish(job, positions, place);
        }
    }

    private void add(PartRecord part, ParsedResult result, PartAccumulator job, PartPositions positions)
            throws IOException {
        try {
            job.add(result);
            positions.add(part, placedRun.applyAsInt(part.run()));
            if ((long) positions.blockCount() * PartPositions.BYTES_PER_BLOCK > input.maxBytes) {
                throw new IllegalArgumentException(
                        "its parts are scattered over more than " + (positions.blockCount() - 1)
                                + " positions; run puzzleq merge with a larger heap: JAVA_OPTS=-Xmx...");
            }
        } catch (IllegalArgumentException e) {
            throw new ResultMerger.MergeException(input.locate(part.file(), part.line(), part.json()) + ": can't merge "
                    + job.name() + ": " + e.getMessage());
        }
    }

    private void finish(PartAccumulator job, PartPositions positions, long place) throws IOException {
        boolean hasIndex = positions.blockCount() > 0;
        byte[] merged = job.finish(encoder, place >= 0 ? place : hasIndex ? 0 : ResultEncoder.NO_INDEX);
        for (String shortfall : job.shortfalls()) {
            shortfalls.append(MergeEntry.ordinary(0, 0, shortfall.getBytes(UTF_8)));
        }
        List<MergeEntry> entries = positions.entries(merged, run -> extraIndexesByRun.getOrDefault(run, 0L));
        MergeEntry position = entries.get(0);
        for (MergeEntry entry : entries) {
            if (entry.role() == MergeEntry.Role.SPLIT_JOB) {
                byPlace.append(entry);
                haveDistinctPlaces &= place > lastPlace;
                lastPlace = place;
            } else {
                otherParts.add(entry);
                mayHaveCopies |= entry.role() != MergeEntry.Role.STRAY_PARTS && entry.run() == position.run();
                extraCompleteSets += entry.role() == MergeEntry.Role.ALL_PARTS_AGAIN ? 1 : 0;
            }
        }
        if (hasIndex) {
            runsWithPositions.set(position.run());
            extraIndexesByRun.put(position.run(), position.end() - 1 - place);
        } else {
            withoutIndex++;
        }
    }

    /** Gives a sentence for each reason why a job lacks parts, and returns whether there was any. */
    boolean reportShortfalls(Consumer<String> listener) throws IOException {
        for (SortedMergeEntries.Reader reader = shortfalls.read(); reader.hasNext(); ) {
            listener.accept(new String(reader.take().json(), UTF_8));
        }
        return !shortfalls.isEmpty();
    }
}
