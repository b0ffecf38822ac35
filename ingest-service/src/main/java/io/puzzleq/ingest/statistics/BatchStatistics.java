package io.puzzleq.ingest.statistics;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.files.order.SeenIndexes;
import io.puzzleq.ingest.results.ResultFilter;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.JobId;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Sums up the results of one batch, in memory that doesn't grow with their number. */
final class BatchStatistics {
    private static final int MAX_SLOWEST = 10;
    private static final int MAX_UNANSWERED = 20;

    private record TimedJob(long index, @Nullable JobId id, long millis) {}

    private final SeenIndexes seen = new SeenIndexes();
    private final Map<ResultFilter.Category, Long> counts = new EnumMap<>(ResultFilter.Category.class);
    private final Map<String, AnswerHistogram> answersByKind = new TreeMap<>();
    private final NavigableSet<TimedJob> slowest =
            new TreeSet<>(Comparator.comparingLong(TimedJob::millis).reversed().thenComparingLong(TimedJob::index));
    private long results;

    /** @param millis null for a job that was too quick to be timed */
    void add(long index, ParsedResult result, @Nullable Long millis) {
        if (!seen.add(index)) {
            return;
        }
        results++;
        for (ResultFilter.Category category : ResultFilter.Category.values()) {
            if (category.includes(result)) {
                counts.merge(category, 1L, Long::sum);
            }
        }
        String answer = result.get("answer");
        // The answer of a sample is its number of boards, and that of a part is not its job's.
        if (!answer.isEmpty()
                && !answer.startsWith("-")
                && result.get("random").isEmpty()
                && result.identity().part() == null) {
            answersByKind
                    .computeIfAbsent(result.get("kind"), kind -> new AnswerHistogram())
                    .add(Long.parseLong(answer));
        }
        if (millis != null
                && slowest.add(new TimedJob(index, result.identity().id(), millis))
                && slowest.size() > MAX_SLOWEST) {
            slowest.pollLast();
        }
    }

    long results() {
        return results;
    }

    /** @param jobs how many the batch has so far */
    ObjectNode toJson(long jobs, boolean isCaughtUp) {
        ObjectNode json =
                JsonNodeFactory.instance.objectNode().put("results", results).put("caughtUp", isCaughtUp);
        ObjectNode sorts = json.putObject("counts");
        for (ResultFilter.Category category : ResultFilter.Category.values()) {
            sorts.put(FieldType.format(category), counts.getOrDefault(category, 0L));
        }
        ObjectNode answers = json.putObject("answers");
        answersByKind.forEach((kind, histogram) -> histogram.writeTo(answers.putObject(kind)));
        ArrayNode timed = json.putArray("slowest");
        for (TimedJob job : slowest) {
            ObjectNode entry = timed.addObject().put("index", job.index).put("timeUsedMs", job.millis);
            if (job.id != null) {
                entry.put("id", job.id.text());
            }
        }
        ArrayNode unanswered = json.putArray("unanswered");
        LongStream.iterate(seen.nextUnseen(0), index -> isCaughtUp && index < jobs, index -> seen.nextUnseen(index + 1))
                .limit(MAX_UNANSWERED)
                .forEach(unanswered::add);
        return json;
    }
}
