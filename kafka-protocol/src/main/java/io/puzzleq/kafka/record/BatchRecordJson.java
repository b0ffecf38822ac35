package io.puzzleq.kafka.record;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of a {@link BatchRecord}. This is the only class that knows the older forms of that record.
 *
 * @param queue counts from 1. It is absent, and so 0, if the record doesn't say where the batch's jobs are
 * @param queueUntil is only read. Version 1 put the offsets here for a batch outside the first queue
 */
record BatchRecordJson(
        String batch,
        @JsonProperty(required = true) long jobs,
        String hash,
        boolean complete,
        boolean cancelled,
        String submittedAt,
        List<String> inputs,
        List<Long> resultsFrom,
        List<Long> jobsFrom,
        List<Long> jobsUntil,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Long> queueUntil,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int queue,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        String jobTopicId,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        String slowTopicId,

        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean expired,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean deleted,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Priority priority,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean small,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long nanosPerJob,

        @JsonInclude(JsonInclude.Include.NON_NULL) @JsonSetter(nulls = Nulls.SET) @Nullable
        String owner,

        @JsonInclude(JsonInclude.Include.NON_NULL) @JsonSetter(nulls = Nulls.SET) @Nullable
        String replyTo,

        @JsonInclude(JsonInclude.Include.NON_NULL) @JsonSetter(nulls = Nulls.SET) @Nullable
        String traceparent,

        @JsonInclude(JsonInclude.Include.NON_NULL) @JsonSetter(nulls = Nulls.SET) @Nullable
        String tracestate) {
    /** In version 2, {@code jobsUntil} has the offsets of the batch's own queue. In version 1 it had those of the first. */
    static final int VERSION = 2;

    /** Version 1 put this in {@code jobsUntil} for a batch with no jobs in the first queue. */
    private static final long PLACEHOLDER_OFFSET = Long.MAX_VALUE;

    BatchRecordJson {
        // A stray record must fail here, where the parser catches the failure.
        Instant.parse(submittedAt);
        if (queue < 0 || queue > TopicNames.EXPRESS + 1) {
            throw new IllegalArgumentException("no such queue");
        }
    }

    static BatchRecordJson of(BatchRecord record) {
        BatchRecord.Start start = record.start();
        BatchLocation location = record.location();
        Urgency urgency = start.urgency();
        TraceContext trace = start.origin().trace();
        return new BatchRecordJson(
                record.batch(),
                record.jobs(),
                record.hash(),
                record.inputComplete(),
                record.cancelled(),
                start.at().toString(),
                start.inputs(),
                start.resultsFrom(),
                start.jobsFrom(),
                record.jobsUntil(),
                List.of(),
                location.isOnlyQueue() ? location.queue() + 1 : 0,
                location.jobTopicId(),
                location.slowTopicId(),
                record.expired(),
                record.deleted(),
                urgency.priority() == Urgency.DEFAULT.priority() ? null : urgency.priority(),
                urgency.isSmall(),
                urgency.nanosPerJob() == Urgency.DEFAULT.nanosPerJob() ? null : urgency.nanosPerJob(),
                start.origin().owner(),
                start.origin().replyTo(),
                trace == null ? null : trace.traceparent(),
                trace == null ? null : trace.tracestate());
    }

    BatchRecord toBatchRecord() {
        List<Long> offsets = queueUntil.isEmpty() ? jobsUntil : queueUntil;
        return new BatchRecord(
                batch.intern(), // A service holds this id for every batch, and the batch's tallies share it.
                jobs,
                hash,
                complete,
                cancelled,
                expired,
                deleted,
                new BatchRecord.Start(
                        Instant.parse(submittedAt),
                        inputs,
                        jobsFrom,
                        resultsFrom,
                        new Urgency(
                                requireNonNullElse(priority, Urgency.DEFAULT.priority()),
                                small,
                                requireNonNullElse(nanosPerJob, Urgency.DEFAULT.nanosPerJob())),
                        new BatchOrigin(
                                owner,
                                replyTo,
                                traceparent == null ? null : new TraceContext(traceparent, tracestate))),
                queue == 0 ? BatchLocation.ANY_QUEUE : new BatchLocation(queue - 1, true, jobTopicId, slowTopicId),
                offsets.stream()
                        .map(offset -> offset == PLACEHOLDER_OFFSET ? 0 : offset)
                        .toList());
    }
}
