package io.puzzleq.e2e.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Checks that every job has exactly one result, that the result is correct, that each invalid or failed job has one
 * dead letter, and that the batch's status agrees.
 */
public final class ExactlyOnceChecker {
    private static final class ExpectedBatch {
        final Workload workload;
        final BatchStatus status;
        final BitSet answered = new BitSet();
        final BitSet expectedDeadLetters = new BitSet();
        final Map<String, Long> counts = new HashMap<>();

        ExpectedBatch(Workload workload, BatchStatus status) {
            this.workload = workload;
            this.status = status;
        }
    }

    private final Map<String, ExpectedBatch> batches = new HashMap<>();
    private final Map<String, JsonNode> exactResults = new HashMap<>();
    private final Map<String, Integer> crashedAttempts;

    /** @param crashedAttempts how many workers were killed while they ran each job, by {@code batch/index} */
    public ExactlyOnceChecker(Map<String, Integer> crashedAttempts) {
        this.crashedAttempts = crashedAttempts;
    }

    public ExactlyOnceChecker expect(Workload workload, BatchStatus status) {
        batches.put(status.batch(), new ExpectedBatch(workload, status));
        return this;
    }

    /** Expects a batch of one job whose result is this one, apart from its batch and index. It may not fail. */
    public void expectOne(BatchStatus status, String result) {
        expect(new Workload(0, 1), status);
        exactResults.put(status.batch(), withoutPlace(PlainKafka.json(result)));
    }

    private static JsonNode withoutPlace(JsonNode result) {
        return ((ObjectNode) result.deepCopy()).without(List.of("batch", "index"));
    }

    public void checkTopics(Sandbox sandbox) {
        TopicNames topics = sandbox.settings().topics();
        PlainKafka.read(sandbox, topics.results(), record -> checkResult(PlainKafka.text(record.value())));
        PlainKafka.read(
                sandbox,
                topics.deadLetters(),
                record -> checkDeadLetter(
                        JobHeaders.text(record.headers(), JobHeaders.DEAD_LETTER_BATCH),
                        PlainKafka.text(record.value())));
        checkNothingIsMissing();
    }

    void checkResult(String json) {
        JsonNode result = PlainKafka.json(json);
        ExpectedBatch batch = batches.get(result.path("batch").asText());
        int index = result.path("index").asInt(-1);
        String outcome = result.path("status").asText();
        check(batch != null && index >= 0 && index < batch.status.total(), "a result for no job: ", json);
        check(!batch.answered.get(index), "a second result: ", json);
        JsonNode exact = exactResults.get(batch.status.batch());
        check(
                exact != null
                        ? exact.equals(withoutPlace(result))
                        : switch (outcome) {
                            case "cancelled" -> batch.status.state() == BatchStatus.State.CANCELLED;
                            case "failed" -> crashedAttempts.getOrDefault(batch.status.batch() + "/" + index, 0) >= 3;
                            default -> batch.workload.isCorrect(index, result);
                        },
                "a wrong result: ",
                json);
        batch.answered.set(index);
        batch.expectedDeadLetters.set(index, outcome.equals("invalid") || outcome.equals("failed"));
        batch.counts.merge(outcome, 1L, Long::sum);
    }

    /** Call this only after all results have been checked. */
    void checkDeadLetter(String origin, String job) {
        ExpectedBatch batch = batches.get(origin.substring(0, origin.indexOf('/')));
        int index = Integer.parseInt(origin.substring(origin.indexOf('/') + 1));
        check(batch != null && batch.expectedDeadLetters.get(index), "a dead letter too many: ", origin);
        check(
                batch.workload.isInvalid(index)
                        ? job.equals(batch.workload.job(index).strip())
                        : job.startsWith("{\"id\":" + index + ","),
                "a wrong dead letter: ",
                origin);
        batch.expectedDeadLetters.clear(index);
    }

    void checkNothingIsMissing() {
        batches.forEach((id, batch) -> {
            BatchStatus status = batch.status;
            check(
                    batch.answered.cardinality() == status.total(),
                    "no result for job ",
                    id + "/" + batch.answered.nextClearBit(0));
            check(
                    batch.expectedDeadLetters.isEmpty(),
                    "no dead letter for job ",
                    id + "/" + batch.expectedDeadLetters.nextSetBit(0));
            List<Long> seen = Stream.of("ok", "invalid", "failed", "cancelled")
                    .map(outcome -> batch.counts.getOrDefault(outcome, 0L))
                    .toList();
            check(
                    seen.equals(List.of(status.ok(), status.invalid(), status.failed(), status.cancelled())),
                    "status disagrees: ",
                    status + " against " + seen);
        });
    }

    private static void check(boolean condition, String message, Object detail) {
        if (!condition) {
            throw new AssertionError(message + detail);
        }
    }
}
