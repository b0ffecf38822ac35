package io.puzzleq.files.merge;

import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The fallback for when {@link OrderBySplitPosition} doesn't fit: one run after another, and within a run by index. */
final class OrderByIndex implements OutputOrder {
    private final SolveRuns runs;
    private final SortedMergeEntries ordinary;
    private final SortedMergeEntries positions;
    private final MergedJobs splitJobs;
    private final BitSet runsWithJobs;
    private final boolean joinsRuns;

    /**
     * @param runsWithOrdinaryResults as they are numbered in {@code ordinary}
     * @param joinsRuns whether several runs are read as one. Then a job amid the parts of another shows that they are not
     */
    OrderByIndex(
            MergeInput input,
            SortedMergeEntries ordinary,
            MergedJobs splitJobs,
            BitSet runsWithOrdinaryResults,
            boolean joinsRuns)
            throws IOException {
        this.ordinary = ordinary;
        this.splitJobs = splitJobs;
        this.joinsRuns = joinsRuns;
        runs = input.runs;
        runsWithJobs = (BitSet) runsWithOrdinaryResults.clone();
        runsWithJobs.or(splitJobs.runsWithPositions);
        positions = input.newEntries();
        for (SortedMergeEntries.Reader jobs = splitJobs.byPlace.read(); jobs.hasNext(); ) {
            MergeEntry job = jobs.take();
            if (job.firstIndex() != MergeEntry.NONE) {
                positions.add(job);
            }
        }
    }

    @Override
    public Findings walk(Visitor visitor) throws IOException {
        Walk walk = new Walk(visitor);
        while (walk.nextRun() != Integer.MAX_VALUE) {
            walk.new RunWalk(walk.nextRun()).walk();
        }
        if (splitJobs.withoutIndex > 0) {
            for (SortedMergeEntries.Reader jobs = splitJobs.byPlace.read(); jobs.hasNext(); ) {
                MergeEntry job = jobs.take();
                if (job.firstIndex() == MergeEntry.NONE) {
                    visitor.visit(job, job.originalIndex(), 0);
                    walk.findings.results++;
                }
            }
        }
        return walk.findings;
    }

    private static @Nullable MergeEntry earlier(@Nullable MergeEntry one, @Nullable MergeEntry other) {
        return one == null || other != null && other.isBefore(one) ? other : one;
    }

    /**
     * The missing parts of another job claim no indexes, because they may never have been submitted. In joined runs they
     * do, or a rerun's indexes could fall into their gap by chance.
     */
    private boolean overlaps(MergeEntry parts, MergeEntry job) {
        return joinsRuns || job.originalIndex() == parts.originalIndex() && job.n() == parts.n()
                ? job.start() < parts.end() && parts.start() < job.end()
                : job.firstIndex() < parts.end() && parts.start() <= job.lastIndex();
    }

    /** The state of one walk through all runs. */
    private final class Walk {
        private final Findings findings = new Findings();
        private final SortedMergeEntries.Reader results = ordinary.readExcept(runs::isRepeat);
        private final SortedMergeEntries.Reader jobs = positions.read();
        private final SortedMergeEntries.Reader otherParts = splitJobs.otherParts.read();
        private final Visitor visitor;

        Walk(Visitor visitor) throws IOException {
            this.visitor = visitor;
        }

        int nextRun() {
            MergeEntry next = earlier(earlier(results.peek(), jobs.peek()), otherParts.peek());
            return next == null ? Integer.MAX_VALUE : next.run();
        }

        /** The state of the walk within one run. */
        private final class RunWalk {
            private final int run;
            private @Nullable MergeEntry lastJob;

            /** The index after the highest that has a result so far. */
            private long resultsEnd;

            /** The same, but also past the indexes of the last job's missing parts. */
            private long explainedEnd;

            private long nextOutputIndex;
            private long missingJobs;
            private long lastPlace = MergeEntry.NONE;

            /** The last split job's output index less its place. It is not 0 if several inputs were solved together. */
            private long placeOffset;

            private boolean gapHadParts;

            RunWalk(int run) {
                this.run = run;
            }

            void walk() throws IOException {
                findings.runs += runsWithJobs.get(run) ? 1 : 0;
                while (nextRun() == run) {
                    MergeEntry job = earlier(results.peek(), jobs.peek());
                    MergeEntry parts = otherParts.peek();
                    if (job == null || parts != null && parts.isBefore(job)) {
                        addOtherParts(otherParts.take(), inRun(job));
                    } else {
                        addJob(job.role() == MergeEntry.Role.ORDINARY ? results.take() : jobs.take());
                        findings.repeatedResults += results.skipRepeatsOf(job);
                    }
                }
            }

            private @Nullable MergeEntry inRun(@Nullable MergeEntry entry) {
                return entry != null && entry.run() == run ? entry : null;
            }

            private void addOtherParts(MergeEntry parts, @Nullable MergeEntry nextJob) throws IOException {
                if (isJobOfItsOwn(parts, nextJob)) {
                    addJob(parts);
                    return;
                }
                findings.reruns += parts.role() == MergeEntry.Role.ALL_PARTS_AGAIN ? 1 : 0;
                if (parts.role() == MergeEntry.Role.SOME_PARTS_AGAIN && findings.repeatedPart == MergeEntry.NONE) {
                    findings.repeatedPart = parts.firstIndex();
                }
                if (runsWithJobs.get(run)) {
                    countGapBefore(parts.firstIndex(), inRun(jobs.peek()));
                    resultsEnd = Math.max(resultsEnd, parts.lastIndex() + 1);
                    explainedEnd = Math.max(explainedEnd, resultsEnd);
                }
            }

            /**
             * Repeated parts are a second job if no other job claims their indexes, unless their run is only a rerun of
             * other runs' parts. An incomplete set also needs a gap for each part that it lacks.
             */
            private boolean isJobOfItsOwn(MergeEntry parts, @Nullable MergeEntry nextJob) {
                if (parts.role() == MergeEntry.Role.STRAY_PARTS
                        || !runsWithJobs.get(run)
                        || parts.start() < Math.max(0, parts.originalIndex())
                        || lastJob != null && overlaps(parts, lastJob)
                        || nextJob != null && overlaps(parts, nextJob)) {
                    return false;
                }
                MergeEntry next = earlier(nextJob, inRun(otherParts.peek()));
                return parts.role() == MergeEntry.Role.ALL_PARTS_AGAIN
                        || parts.start() >= resultsEnd
                                && (next == null
                                        ? parts.lastIndex() + 1 == parts.end()
                                        : next.firstIndex() >= parts.end());
            }

            private void addJob(MergeEntry job) throws IOException {
                boolean isSplit = job.role() != MergeEntry.Role.ORDINARY;
                boolean sharesIndex = lastJob != null && job.firstIndex() == lastJob.firstIndex();
                if ((sharesIndex || joinsRuns && lastJob != null && job.firstIndex() <= lastJob.lastIndex())
                        && findings.conflict == MergeEntry.NONE) {
                    findings.conflict = job.firstIndex();
                }
                countGapBefore(job.start(), isSplit ? job : inRun(jobs.peek()));
                long index = sharesIndex ? nextOutputIndex - 1 : nextOutputIndex;
                visitor.visit(job, index, missingJobs);
                findings.results++;
                findings.missingJobs += missingJobs;
                missingJobs = 0;
                nextOutputIndex = index + 1;
                lastJob = job;
                resultsEnd = Math.max(resultsEnd, job.lastIndex() + 1);
                explainedEnd = Math.max(resultsEnd, job.end());
                if (isSplit) {
                    lastPlace = job.originalIndex();
                    placeOffset = job.originalIndex() == MergeEntry.NONE ? 0 : index - job.originalIndex();
                    gapHadParts = false;
                }
            }

            /**
             * Counts the jobs that are missing before the index. A gap of several indexes may have been several jobs or
             * the parts of one, and only the place of the next split job can tell which.
             */
            private void countGapBefore(long index, @Nullable MergeEntry nextSplitJob) {
                long gap = Math.max(0, index - explainedEnd);
                long extraIndexes = 0;
                if (gap > 1 && !splitJobs.byPlace.isEmpty()) {
                    extraIndexes = nextSplitJob == null || nextSplitJob.originalIndex() <= lastPlace
                            ? -1
                            : nextSplitJob.start()
                                    - explainedEnd
                                    - (nextSplitJob.originalIndex() + placeOffset - nextOutputIndex);
                    if ((extraIndexes < 0 || extraIndexes >= gap || gapHadParts)
                            && findings.ambiguousGap == MergeEntry.NONE) {
                        findings.ambiguousGap = explainedEnd;
                    }
                    gapHadParts |= extraIndexes > 0;
                }
                long jobsInGap = extraIndexes > 0 ? Math.max(1, gap - extraIndexes) : gap;
                missingJobs += jobsInGap;
                nextOutputIndex += jobsInGap;
                explainedEnd += gap;
            }
        }
    }
}
