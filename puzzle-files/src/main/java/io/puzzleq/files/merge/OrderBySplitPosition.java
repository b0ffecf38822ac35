package io.puzzleq.files.merge;

import java.io.IOException;

/**
 * The order for the results of one input that was split. Each split job goes to the place that its {@code whole} names,
 * so its parts may have been solved in any order and in any run. Ordinary results must fill the places between exactly.
 */
record OrderBySplitPosition(SolveRuns runs, SortedMergeEntries ordinary, MergedJobs splitJobs) implements OutputOrder {
    @Override
    public Findings walk(Visitor visitor) throws IOException {
        Findings findings = new Findings();
        findings.runs = 1;
        findings.reruns = splitJobs.extraCompleteSets;
        SortedMergeEntries.Reader results = ordinary.readExcept(runs::isRepeat);
        SortedMergeEntries.Reader jobs = splitJobs.byPlace.read();
        boolean allowsGaps = !results.hasNext();
        long nextIndex = 0;
        long extraIndexes = 0;
        while (results.hasNext() || jobs.hasNext()) {
            MergeEntry job = jobs.peek();
            MergeEntry result = results.peek();
            boolean isSplit = job != null && (result == null || job.originalIndex() <= nextIndex);
            MergeEntry entry = isSplit ? jobs.take() : results.take();
            long index = isSplit ? entry.originalIndex() : entry.firstIndex() - extraIndexes;
            if (index != nextIndex && !allowsGaps) {
                findings.conflict = nextIndex;
                break;
            }
            visitor.visit(entry, index, index - nextIndex);
            findings.results++;
            findings.missingJobs += index - nextIndex;
            nextIndex = index + 1;
            extraIndexes += entry.n() - 1;
            findings.repeatedResults += results.skipRepeatsOf(entry);
        }
        return findings;
    }
}
