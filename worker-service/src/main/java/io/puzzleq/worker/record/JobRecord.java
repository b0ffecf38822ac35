package io.puzzleq.worker.record;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.topic.TopicLayout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/**
 * A job's record as a lane polled it.
 *
 * @param headers without those that forwarding added
 * @param batchKey null if the job belongs to no batch
 * @param source its position in the job topic, if it was forwarded from there
 * @param slowHeader what the worker that forwarded it knew about it
 */
public record JobRecord(
        ConsumerRecord<byte[], ByteBuffer> record,
        Headers headers,
        @Nullable BatchJobKey batchKey,
        @Nullable String source,
        @Nullable SlowJobHeader slowHeader) {
    /** Decoding holds the text, the packed bytes and the grid at once, and solving holds a few grids. */
    private static final int HEAP_PER_RECORD_BYTE = 6;

    /** Merely reading a larger record can take as long as a slow job. */
    private static final int LARGE_RECORD_BYTES = 2 << 20;

    public static JobRecord of(ConsumerRecord<byte[], ByteBuffer> record) {
        return of(record, record.headers(), null, null);
    }

    public static JobRecord ofForwarded(ConsumerRecord<byte[], ByteBuffer> record) {
        Header[] all = record.headers().toArray();
        if (all.length == 0 || !all[all.length - 1].key().equals(JobHeaders.FORWARDED_FROM)) {
            return of(record);
        }
        boolean hasSlowHeader = all.length > 1 && all[all.length - 2].key().equals(JobHeaders.SLOW_JOB);
        return of(
                record,
                new RecordHeaders(Arrays.copyOf(all, all.length - (hasSlowHeader ? 2 : 1))),
                JobHeaders.text(record.headers(), JobHeaders.FORWARDED_FROM),
                hasSlowHeader ? SlowJobHeader.parse(JobHeaders.text(record.headers(), JobHeaders.SLOW_JOB)) : null);
    }

    private static JobRecord of(
            ConsumerRecord<byte[], ByteBuffer> record,
            Headers headers,
            @Nullable String source,
            @Nullable SlowJobHeader slowHeader) {
        if (headers.lastHeader(JobHeaders.ANSWERED) == null) {
            return new JobRecord(record, headers, BatchJobKey.from(headers, JobHeaders.BATCH), source, slowHeader);
        }
        // Someone made this job from a result and copied its headers, so it is not a job of that batch.
        return new JobRecord(record, new RecordHeaders(JobHeaders.foreign(headers)), null, source, slowHeader);
    }

    /** A copy with an empty value, for when the heap has no room for the real one. */
    public JobRecord withoutValue() {
        var empty = new ConsumerRecord<>(
                record.topic(), record.partition(), record.offset(), record.key(), ByteBuffer.allocate(0));
        return new JobRecord(
                empty,
                new RecordHeaders(headers.toArray()).add(JobHeaders.of(JobHeaders.TRUNCATED, "true")),
                batchKey,
                source,
                slowHeader);
    }

    /** Returns the job with one more header, which its result then gets too. */
    public JobRecord withHeader(Header header) {
        return new JobRecord(record, new RecordHeaders(headers.toArray()).add(header), batchKey, source, slowHeader);
    }

    public boolean isLarge() {
        return size() > LARGE_RECORD_BYTES;
    }

    public long heapToRead() {
        return (long) HEAP_PER_RECORD_BYTE * size();
    }

    /** Names the job for the log. */
    public String name() {
        return batchKey == null
                ? "the job at " + describePosition()
                : "job " + batchKey.index() + " of batch " + batchKey.batch();
    }

    public int size() {
        return record.value() == null ? 0 : record.value().remaining();
    }

    public byte @Nullable [] copyOfValue() {
        if (record.value() == null) {
            return null;
        }
        byte[] copy = new byte[size()];
        record.value().get(record.value().position(), copy);
        return copy;
    }

    public String describePosition() {
        return source != null
                ? source
                : record.topic() + " partition " + record.partition() + " offset " + record.offset();
    }

    public ParsedJob decode() {
        byte[] rejection = batchKey == null ? null : JobHeaders.bytes(headers, JobHeaders.REJECTED);
        try {
            if (rejection != null) {
                ParsedResult rejectedResult = ParsedResult.parse(rejection);
                return new RejectedJob(rejectedResult.identity(), requireNonNull(rejectedResult.error()), null);
            }
            if (size() > TopicLayout.RECORD_LIMIT) {
                JobError error = new JobError(ErrorCode.TOO_LARGE, "the record is past the limit of 48 MiB");
                return new RejectedJob(JobIdentity.UNKNOWN, error.at(describePosition()), null);
            }
            return JobDecoder.STRICT.decode(record.value(), line -> describePosition());
        } catch (IOException | RuntimeException e) {
            return new RejectedJob(JobIdentity.UNKNOWN, JobSolver.errorOf(e).at(describePosition()), null);
        }
    }
}
