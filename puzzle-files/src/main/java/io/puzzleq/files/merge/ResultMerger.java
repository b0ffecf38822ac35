package io.puzzleq.files.merge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.puzzleq.files.print.ResultSink;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Part;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes results in any order, and gives one for each whole job, in the order of the input that was split. */
public final class ResultMerger implements ResultSink {
    private static final int OVERHEAD_BYTES = 100;
    private static final Pattern INDEX = Pattern.compile("^(\\{(?:\"v\":1,)?(?:\"batch\":\"[^\"]*\",)?\"index\":)\\d+");

    /** Parts that can't be put together, so nothing is to be printed. */
    public static final class MergeException extends IOException {
        private static final long serialVersionUID = 1;

        MergeException(String message) {
            super(message);
        }
    }

    /** @param index -1 if it has none */
    private record Other(long index, byte[] result) {}

    /** @param shortfalls a sentence for each reason why a job is not whole */
    public record Merged(List<byte[]> results, List<String> shortfalls) {}

    private final Map<String, PartAccumulator> wholes = new LinkedHashMap<>();
    private final List<Other> others = new ArrayList<>();
    private final long maxBytes;
    private long bytes;

    /** @param maxBytes of heap, for what must be held until the last result has come */
    public ResultMerger(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    @Override
    public void accept(byte[] json) throws IOException {
        ParsedResult result = ParsedResult.parse(json, name -> !name.equals("labels"));
        long index = result.get("index").isEmpty() ? -1 : Long.parseLong(result.get("index"));
        Part part = result.identity().part();
        if (part == null || part.whole() == null) {
            others.add(new Other(index, json));
            bytes += json.length;
        } else {
            bytes += wholes.containsKey(part.whole()) ? 0 : 20_000 + 4L * json.length;
            wholes.computeIfAbsent(part.whole(), whole -> new PartAccumulator(result, part))
                    .add(result, part, index);
        }
        bytes += OVERHEAD_BYTES;
        if (bytes > maxBytes) {
            throw new MergeException(
                    "what a merge must hold is past its limit of " + (maxBytes >> 20)
                            + " MiB; leave out results that are not parts, or run puzzleq merge with a larger heap: JAVA_OPTS=-Xmx...");
        }
    }

    /** Each result gets back the index that its job had before the split. */
    public Merged finish() {
        boolean placesDiffer = wholes.values().stream()
                        .mapToLong(whole -> whole.place)
                        .filter(place -> place >= 0)
                        .distinct()
                        .count()
                == wholes.size();
        Deque<PartAccumulator> waiting = wholes.values().stream()
                .sorted(Comparator.<PartAccumulator>comparingLong(whole -> placesDiffer ? whole.place : whole.start)
                        .thenComparingLong(whole -> whole.place))
                .collect(Collectors.toCollection(ArrayDeque::new));
        others.sort(Comparator.comparingLong(other -> other.index < 0 ? Long.MAX_VALUE : other.index));
        Merged merged = new Merged(new ArrayList<>(), new ArrayList<>());
        ResultEncoder encoder = new ResultEncoder();
        long surplus = 0;
        for (int next = 0; next < others.size() || !waiting.isEmpty(); ) {
            Other other = next < others.size() ? others.get(next) : null;
            if (other != null && (waiting.isEmpty() || other.index >= 0 && other.index < waiting.element().start)) {
                merged.results.add(
                        surplus == 0 || other.index < surplus
                                ? other.result
                                : withIndex(other.result, other.index - surplus));
                next++;
            } else {
                PartAccumulator whole = waiting.remove();
                merged.shortfalls.addAll(whole.shortfalls());
                merged.results.add(whole.merged(
                        encoder, placesDiffer ? whole.place : Math.max(ResultEncoder.NO_INDEX, whole.start - surplus)));
                surplus += whole.parts - 1;
            }
        }
        return merged;
    }

    private static byte[] withIndex(byte[] result, long index) {
        return INDEX.matcher(new String(result, ISO_8859_1))
                .replaceFirst(start -> Matcher.quoteReplacement(start.group(1) + index))
                .getBytes(ISO_8859_1);
    }
}
