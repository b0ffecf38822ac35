package io.puzzleq.files.merge;

import java.io.IOException;

/** One way to put ordinary and merged results in order, and to give each the index that its job had before the split. */
interface OutputOrder {
    /** Goes through the results in order. It can be called again, and then does the same. */
    Findings walk(Visitor visitor) throws IOException;

    /** Takes the results. */
    interface Visitor {
        Visitor NONE = (entry, index, missingBefore) -> {};

        /** @param missingBefore how many jobs just before this one have no result */
        void visit(MergeEntry entry, long index, long missingBefore) throws IOException;
    }

    /** What a walk found out about the input. */
    final class Findings {
        /** The first index that two jobs both claim, or {@link MergeEntry#NONE}. Then this order doesn't fit the input. */
        long conflict = MergeEntry.NONE;

        /** The first index of a gap that may have been either parts or ordinary jobs, or {@link MergeEntry#NONE}. */
        long ambiguousGap = MergeEntry.NONE;

        /** The first index of a part that was solved twice in one run and counts once, or {@link MergeEntry#NONE}. */
        long repeatedPart = MergeEntry.NONE;

        long runs;
        long results;
        long missingJobs;

        /** Ordinary results that came again with the same index and bytes. */
        long repeatedResults;

        /** Complete sets of parts that count as a rerun, and not as a job of their own. */
        long reruns;
    }
}
