package io.puzzleq.files.merge;

import io.puzzleq.files.print.ResultSink;
import io.puzzleq.jobs.json.ParsedResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The outcome of a merge: one result for each job, and what the user must be told about them. */
public final class MergedResults {
    /** One wrong index must not make a billion lines of {@code missing}. */
    private static final long MAX_MISSING_ANSWERS = 1_000_000;

    private final MergeInput input;
    private final MergedJobs splitJobs;
    private final OutputOrder order;
    private final OutputOrder.Findings findings;
    private final boolean hasSamples;
    private final boolean isFiltered;

    /** Takes the statistics of samples. */
    public interface SampleSink {
        void accept(SampleStatistics sample) throws IOException;
    }

    MergedResults(MergeInput input, MergedJobs splitJobs, OutputOrder order, boolean hasSamples, boolean isFiltered)
            throws IOException {
        this.input = input;
        this.splitJobs = splitJobs;
        this.order = order;
        this.hasSamples = hasSamples;
        this.isFiltered = isFiltered;
        findings = order.walk(OutputOrder.Visitor.NONE);
    }

    boolean hasConflict() {
        return findings.conflict != MergeEntry.NONE;
    }

    /** Whether some job's parts came again, and found no room to count as a second job. */
    boolean hasUnplacedParts() {
        return findings.reruns > 0 || findings.repeatedPart != MergeEntry.NONE;
    }

    public boolean isEmpty() {
        return findings.results == 0 && input.withoutIndex.isEmpty();
    }

    public boolean hasSamples() {
        return hasSamples;
    }

    /** Gives the results in order, with no word of missing ones. It can be called again. */
    public void copyTo(ResultSink sink) throws IOException {
        copyTo(sink, false);
    }

    /** The same, but it skips once for each missing job. It refuses if the input can't tell whose answer a line is. */
    void copyAlignedTo(ResultSink sink) throws IOException {
        String doubt = isFiltered ? null : whyNotAligned();
        if (doubt != null) {
            throw new ResultMerger.MergeException("can't line the answers up with the input, because " + doubt
                    + ". Every other output shows ids and indexes");
        }
        copyTo(sink, !isFiltered);
    }

    private void copyTo(ResultSink sink, boolean skipsMissing) throws IOException {
        order.walk((entry, index, missingBefore) -> {
            for (long i = 0; skipsMissing && i < missingBefore; i++) {
                sink.skip();
            }
            long written = entry.role() == MergeEntry.Role.ORDINARY ? entry.firstIndex() : entry.originalIndex();
            sink.accept(index == written ? entry.json() : ResultJson.withIndex(entry.json(), index));
        });
        for (SortedMergeEntries.Reader reader = input.withoutIndex.readExcept(input.runs::isRepeat);
                reader.hasNext(); ) {
            sink.accept(reader.take().json());
        }
    }

    public void copySamplesTo(SampleSink sink) throws IOException {
        copyTo(json -> {
            SampleStatistics sample = SampleStatistics.of(ParsedResult.parse(json));
            if (sample != null) {
                sink.accept(sample);
            }
        });
    }

    private boolean hasResultsWithoutIndex() {
        return !input.withoutIndex.isEmpty() || splitJobs.withoutIndex > 0 && order instanceof OrderByIndex;
    }

    private @Nullable String whyNotAligned() {
        if (hasConflict()) {
            return describeConflict();
        } else if (findings.ambiguousGap != MergeEntry.NONE) {
            return describeAmbiguousGap();
        } else if (hasResultsWithoutIndex() && findings.results > 0) {
            return "some results have no index";
        } else if (findings.runs > 1 && input.runs.hasRepeatInOneFile()) {
            return "one file has several runs of solve, and some have equal results; they may or may not be the same run";
        } else if (findings.missingJobs > Math.max(MAX_MISSING_ANSWERS, findings.results)) {
            return "the indexes leave gaps for " + findings.missingJobs + " jobs";
        }
        return null;
    }

    private String describeConflict() {
        return "different jobs have the index " + findings.conflict
                + ", and nothing shows which belong together; give each run as a file of its own, in its original order";
    }

    private String describeAmbiguousGap() {
        return "results are missing from index " + findings.ambiguousGap
                + ", and nothing shows how many of them were parts";
    }

    /** Sentences on what the merge had to assume. None of them means that a result is lacking. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (hasConflict()) {
            notes.add(describeConflict());
        } else if (findings.runs > 1) {
            notes.add("the results come from " + findings.runs
                    + " batches or runs of solve. They are printed one after another, each with its own indexes");
        }
        if (findings.ambiguousGap != MergeEntry.NONE) {
            notes.add(describeAmbiguousGap() + ", so later indexes may be wrong");
        }
        long repeats = findings.repeatedResults + input.runs.ordinaryResultsInRepeats();
        if (repeats > 0) {
            notes.add(count(repeats, "result repeats an earlier one", "results repeat earlier ones")
                    + " exactly, and each is printed once");
        }
        if (findings.reruns > 0) {
            notes.add(count(findings.reruns, "split job was", "split jobs were")
                    + " solved again in full. That counts as a rerun, and not as another job");
        }
        if (findings.repeatedPart != MergeEntry.NONE) {
            notes.add("a part was solved more than once in one run, near index " + findings.repeatedPart
                    + ". It counts once, but if its job was given twice, the second result is lacking");
        }
        if (hasResultsWithoutIndex()) {
            notes.add("results that have no index are printed last, and only a whole file of them counts as a repeat");
        }
        return notes;
    }

    private static String count(long number, String singular, String plural) {
        return number + " " + (number == 1 ? singular : plural);
    }

    /**
     * Gives a sentence for each reason why the output is incomplete, and returns whether there was any.
     *
     * @param asAnswers whether it was printed as bare answers, which have a line for each missing job
     */
    public boolean reportShortfalls(boolean asAnswers, Consumer<String> listener) throws IOException {
        boolean lacksParts = splitJobs.reportShortfalls(listener);
        boolean lacksAnswers = asAnswers && !isFiltered && findings.missingJobs > 0;
        if (lacksAnswers) {
            listener.accept(count(
                            findings.missingJobs,
                            "job has no result, so its line says",
                            "jobs have no result, so their lines say")
                    + " missing");
        }
        return lacksParts || lacksAnswers;
    }
}
