package io.puzzleq.ingest.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.local.ParallelJobMapper;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.json.RejectedJobContext;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.topic.TopicInfo;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * A job as ingest publishes it. An invalid job is published too, with its error, because only workers write results.
 *
 * @param hashed the bytes that the batch's hash covers. They hold no file name or line number
 */
public record PreparedJob(
        byte[] value,
        List<Header> headers,
        byte[] hashed,
        @Nullable JobError error,
        long estimatedNanos) {
    /** Room for the longest key and batch header, with their framing. */
    private static final int KEY_BYTES = 200;

    /** Prepares jobs on one thread. */
    static final class Preparer implements ParallelJobMapper.Mapper<PreparedJob> {
        private final JobEncoder jobEncoder = new JobEncoder();
        private final ResultEncoder resultEncoder = new ResultEncoder();
        private final TopicInfo topic;
        private final long bytesOfBatchHeaders;
        private final WorkEstimator estimator;
        private final Map<String, String> flags;

        Preparer(TopicInfo topic, ReadOptions options, List<Header> batchHeaders, WorkEstimator estimator) {
            bytesOfBatchHeaders = topic.roomFor(null, List.of()) - topic.roomFor(null, batchHeaders);
            this.estimator = estimator;
            flags = options.given();
            this.topic = topic;
        }

        @Override
        public PreparedJob map(PendingJob pending, long index) {
            ParsedJob parsed = pending.parse();
            if (parsed instanceof RejectedJob rejected) {
                byte[] text = rejected.legible();
                return reject(
                        rejected,
                        text != null ? text : rejected.error().code().toString().getBytes(UTF_8));
            }
            Job job = (Job) parsed;
            JobIdentity identity = job.identity();
            byte[] value = jobEncoder.encode(job, true);
            boolean namedAfterFile = identity.id() != null && identity.id().form() == JobId.Form.POSITION;
            byte[] hashed = namedAfterFile
                    ? jobEncoder.encode(new Job(new JobIdentity(null, null, identity.kind()), job.puzzle()), true)
                    : value;
            if (fits(value, List.of())) {
                return new PreparedJob(value, List.of(), hashed, null, estimator.nanosOf(job.puzzle()));
            }
            JobError error = new JobError(ErrorCode.TOO_LARGE, "the job is past " + topic.describeLimit());
            return reject(new RejectedJob(identity, error, null), hashed);
        }

        private PreparedJob reject(RejectedJob job, byte[] hashed) {
            byte[] result =
                    resultEncoder.encode(Result.error(job.identity(), job.error()), null, ResultEncoder.NO_INDEX);
            Header rejected = new RecordHeader(JobHeaders.REJECTED, result);
            Header given = new RecordHeader(
                    JobHeaders.REJECTED_CONTEXT, new RejectedJobContext(job.identity(), flags).toBytes());
            byte[] raw = job.raw();
            if (raw != null && fits(raw, List.of(rejected, given))) {
                return new PreparedJob(raw, List.of(rejected, given), hashed, job.error(), 0);
            }
            Header truncated = JobHeaders.of(JobHeaders.TRUNCATED, "true");
            List<Header> all = List.of(rejected, given, truncated);
            return new PreparedJob(
                    new byte[0], fits(new byte[0], all) ? all : List.of(rejected, truncated), hashed, job.error(), 0);
        }

        private boolean fits(byte[] value, List<Header> headers) {
            return value.length <= topic.roomFor(null, headers) - KEY_BYTES - bytesOfBatchHeaders;
        }
    }

    ProducerRecord<byte[], byte[]> toRecord(
            String topic, int partition, BatchJobKey batchKey, List<Header> batchHeaders) {
        byte[] key = batchKey.toBytes();
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, partition, key, value);
        record.headers().add(JobHeaders.BATCH, key);
        batchHeaders.forEach(record.headers()::add);
        headers.forEach(record.headers()::add);
        return record;
    }
}
