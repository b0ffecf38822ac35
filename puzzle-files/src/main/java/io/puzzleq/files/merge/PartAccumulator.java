package io.puzzleq.files.merge;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.PartMerger;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.text.UserText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of one job's parts, as far as they have come. */
final class PartAccumulator {
    private static final Pattern PLACE = Pattern.compile("(\\d{1,18})-.*");
    private static final int NAMED_RANGES = 20;

    final int parts;

    /** The job's place in the input that was split, or -1. */
    final long place;

    /** Where its parts started among the jobs that were solved, or -1. A part that was run again says less, so the largest counts. */
    long start = -1;

    private final JobIdentity identity;
    private final SortedSet<Integer> solved = new TreeSet<>();
    private final SortedMap<Integer, ParsedResult> unsolved = new TreeMap<>();
    private @Nullable PartMerger merger;
    private String scheme = "";
    private String digest = "";
    private String batch;

    PartAccumulator(ParsedResult first, Part part) {
        parts = part.n();
        Matcher numbered = PLACE.matcher(String.valueOf(part.whole()));
        place = numbered.matches() ? Long.parseLong(numbered.group(1)) : -1;
        identity = new JobIdentity(
                first.identity().id(), first.identity().meta(), first.identity().kind());
        batch = first.get("batch");
    }

    void add(ParsedResult result, Part part, long index) throws ResultMerger.MergeException {
        if (part.n() != parts) {
            throw refusal("it was split into both " + parts + " and " + part.n() + " parts");
        }
        start = Math.max(start, index - part.k());
        batch = batch.equals(result.get("batch")) ? batch : "";
        if (result.status() != ResultStatus.OK) {
            unsolved.put(part.k(), result);
            return;
        }
        String named = result.get(Part.SCHEME.name());
        if (merger != null && !scheme.equals(named)) {
            throw refusal("its parts were shared by both the schemes " + UserText.quote(scheme) + " and "
                    + UserText.quote(named) + "; solve them all with one release");
        }
        if (merger != null && !digest.equals(result.get(Part.DIGEST.name()))) {
            throw refusal("part " + part.k() + " was solved with another grid or other options than the rest");
        }
        scheme = named;
        digest = result.get(Part.DIGEST.name());
        if (merger == null) {
            merger = mergerFor(result);
        }
        try {
            merger.add(part.k(), field -> result.get(field.name()));
        } catch (InvalidJobException | IllegalArgumentException | ArithmeticException e) {
            throw refusal("part " + part.k() + " doesn't fit: " + e.getMessage());
        }
        solved.add(part.k());
    }

    private PartMerger mergerFor(ParsedResult result) throws ResultMerger.MergeException {
        Kind kind = result.identity().kind();
        PartMerger found = kind == null
                ? null
                : result.get(SampleSummary.FIELD.name()).isEmpty() ? kind.searchMerger() : new SampleMerger();
        if (found == null) {
            throw refusal("this release has no such parts");
        }
        return found;
    }

    private ResultMerger.MergeException refusal(String why) {
        return new ResultMerger.MergeException("can't merge " + name() + ": " + why);
    }

    private String name() {
        return "the job "
                + (identity.id() != null
                        ? UserText.quote(identity.id().text())
                        : place >= 0 ? "at index " + place : "with no id");
    }

    /** A sentence for each reason why a part doesn't count. */
    List<String> shortfalls() {
        List<String> lines = new ArrayList<>();
        unsolved.keySet().removeAll(solved);
        for (ResultStatus status : ResultStatus.values()) {
            List<ParsedResult> results = unsolved.values().stream()
                    .filter(result -> result.status() == status)
                    .toList();
            if (!results.isEmpty()) {
                JobError problem = results.get(0).error();
                List<int[]> numbers = unsolved.keySet().stream()
                        .filter(k -> requireNonNull(unsolved.get(k)).status() == status)
                        .map(k -> new int[] {k, k})
                        .toList();
                lines.add(describe(numbers, status + (problem == null ? "" : " (" + problem.message() + ")")));
            }
        }
        List<int[]> gaps = new ArrayList<>();
        int next = 0;
        for (int k : Stream.of(solved, unsolved.keySet(), List.of(parts))
                .flatMap(Collection::stream)
                .sorted()
                .toList()) {
            if (k > next) {
                gaps.add(new int[] {next, k - 1});
            }
            next = k + 1;
        }
        if (!gaps.isEmpty()) {
            lines.add(describe(gaps, "missing"));
        }
        return lines;
    }

    private String describe(List<int[]> ranges, String state) {
        boolean one = ranges.size() == 1 && ranges.get(0)[0] == ranges.get(0)[1];
        String numbers = ranges.stream()
                .limit(NAMED_RANGES)
                .map(range -> range[0] + (range[1] > range[0] ? " to " + range[1] : ""))
                .collect(Collectors.joining(", "));
        return name() + ": " + (one ? "part " : "parts ") + numbers + (ranges.size() > NAMED_RANGES ? " and more" : "")
                + " of " + parts + (one ? " is " : " are ") + state;
    }

    byte[] merged(ResultEncoder encoder, long index) {
        return encoder.encode(result(), batch.isEmpty() ? null : batch, index);
    }

    private Result result() {
        if (merger == null) {
            ParsedResult first = requireNonNull(unsolved.get(unsolved.firstKey()));
            return new Result(identity, first.status(), null, first.error());
        }
        Answer answer = merger.merged(solved.size() == parts);
        return Result.ok(identity, fields -> {
            answer.writeTo(fields);
            if (solved.size() < parts) {
                fields.number(Part.MISSING, parts - solved.size());
            }
        });
    }
}
