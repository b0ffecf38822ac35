package io.puzzleq.files.merge;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.PartMerger;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.text.UserText;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Merges the results of one job's parts. They come in the order of their numbers, so its memory doesn't grow with their number. */
final class PartAccumulator {
    private static final int MAX_NAMED_RANGES = 20;

    private final int n;
    private final long place;
    private final Map<ResultStatus, PartRanges> unsolved = new EnumMap<>(ResultStatus.class);
    private final PartRanges missing = new PartRanges("missing");
    private final ParsedResult first;
    private @Nullable ParsedResult firstSolved;
    private @Nullable PartMerger merger;
    private String batch;
    private int solvedParts;
    private int currentK = -1;

    /** The result that counts for part {@code currentK}: an ok one if there is any, or else the last. */
    private @Nullable ParsedResult current;

    /** The numbers of the parts that are in one state, as far as a message names them. */
    private static final class PartRanges {
        private final String state;
        private final List<int[]> ranges = new ArrayList<>();
        private boolean hasMore;

        PartRanges(String state) {
            this.state = state;
        }

        void add(int from, int to) {
            if (from > to) {
                return;
            }
            if (!ranges.isEmpty() && ranges.get(ranges.size() - 1)[1] == from - 1) {
                ranges.get(ranges.size() - 1)[1] = to;
            } else if (ranges.size() < MAX_NAMED_RANGES) {
                ranges.add(new int[] {from, to});
            } else {
                hasMore = true;
            }
        }

        String describe(int n) {
            boolean one = ranges.size() == 1 && ranges.get(0)[0] == ranges.get(0)[1];
            String numbers = ranges.stream()
                    .map(range -> range[0] + (range[1] > range[0] ? " to " + range[1] : ""))
                    .collect(Collectors.joining(", "));
            return (one ? "part " : "parts ") + numbers + (hasMore ? " and more" : "") + " of " + n
                    + (one ? " is " : " are ") + state;
        }
    }

    /** @param place the job's index before it was split, or {@link MergeEntry#NONE} */
    PartAccumulator(ParsedResult first, long place) {
        this.first = first;
        this.place = place;
        n = requireNonNull(first.identity().part()).n();
        batch = first.get("batch");
    }

    /** Throws {@link IllegalArgumentException} if the result is of no kind that has parts. */
    static PartMerger mergerFor(ParsedResult result) {
        Kind kind = result.identity().kind();
        PartMerger merger =
                kind == null ? null : SampleResult.isSample(result) ? new SampleMerger(kind) : kind.searchMerger();
        if (merger == null) {
            throw new IllegalArgumentException("this release has no such parts");
        }
        return merger;
    }

    /** A result that doesn't fit the earlier ones throws {@link IllegalArgumentException}. */
    void add(ParsedResult result) {
        Part part = requireNonNull(result.identity().part());
        if (part.n() != n) {
            throw new IllegalArgumentException("it was split into both " + n + " and " + part.n() + " parts");
        }
        batch = batch.equals(result.get("batch")) ? batch : "";
        if (part.k() != currentK) {
            advanceTo(part.k());
        }
        if (result.status() == ResultStatus.OK) {
            addSolved(result, part);
        }
        if (current == null || current.status() != ResultStatus.OK) {
            current = result;
        }
    }

    private void addSolved(ParsedResult result, Part part) {
        if (firstSolved == null) {
            firstSolved = result;
            merger = mergerFor(result);
        }
        String scheme = firstSolved.get(Part.SCHEME.name());
        if (!scheme.equals(result.get(Part.SCHEME.name()))) {
            throw new IllegalArgumentException("its parts were shared by both the schemes " + UserText.quote(scheme)
                    + " and " + UserText.quote(result.get(Part.SCHEME.name())) + "; solve them all with one release");
        }
        if (!firstSolved.get(Part.DIGEST.name()).equals(result.get(Part.DIGEST.name()))
                || !firstSolved.get("kind").equals(result.get("kind"))) {
            throw new IllegalArgumentException(
                    "part " + part.k() + " was solved with another grid or other options than the rest");
        }
        try {
            requireNonNull(merger).add(part, field -> result.get(field.name()));
        } catch (InvalidJobException | IllegalArgumentException e) {
            throw new IllegalArgumentException("part " + part.k() + " doesn't fit: " + e.getMessage(), e);
        }
    }

    private void advanceTo(int k) {
        ParsedResult last = current;
        if (last != null && last.status() == ResultStatus.OK) {
            solvedParts++;
        } else if (last != null) {
            String reason = last.error() == null ? "" : " (" + last.error().message() + ")";
            unsolved.computeIfAbsent(last.status(), status -> new PartRanges(status + reason))
                    .add(currentK, currentK);
        }
        missing.add(currentK + 1, k - 1);
        currentK = k;
        current = null;
    }

    /** What a message calls the job. */
    String name() {
        JobIdentity identity = first.identity();
        return "the job "
                + (identity.id() != null
                        ? UserText.quote(identity.id().text())
                        : place >= 0 ? "at index " + place : "with no id");
    }

    /** Call it once, after the last part. Returns the merged result. */
    byte[] finish(ResultEncoder encoder, long index) {
        advanceTo(n);
        JobIdentity ofPart = (firstSolved == null ? first : firstSolved).identity();
        JobIdentity identity = new JobIdentity(ofPart.id(), ofPart.meta(), ofPart.kind());
        Result result = new Result(identity, first.status(), null, first.error());
        if (merger != null) {
            Answer answer = merger.merged(solvedParts == n);
            result = Result.ok(identity, fields -> {
                answer.writeTo(fields);
                if (solvedParts < n) {
                    fields.number(Part.MISSING, n - solvedParts);
                }
            });
        }
        return encoder.encode(result, batch.isEmpty() ? null : batch, index);
    }

    /** After {@link #finish}: a sentence for each reason why parts don't count. */
    List<String> shortfalls() {
        List<PartRanges> all = new ArrayList<>(unsolved.values());
        all.add(missing);
        return all.stream()
                .filter(parts -> !parts.ranges.isEmpty())
                .map(parts -> name() + ": " + parts.describe(n))
                .toList();
    }
}
