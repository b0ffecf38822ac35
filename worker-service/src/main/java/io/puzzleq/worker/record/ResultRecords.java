package io.puzzleq.worker.record;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.RejectedJobContext;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.topic.TopicInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * The result of one job, and its dead letter if it has one. Each is cut down to fit its topic, because a record that is
 * too large would block the job's partition.
 */
public record ResultRecords(
        @Nullable String batch,
        @Nullable Kind kind,
        ResultStatus status,
        boolean unproven,
        ProducerRecord<byte[], byte[]> result,
        @Nullable ProducerRecord<byte[], byte[]> deadLetter,
        @Nullable LoggedError loggedError) {

    private static final int SHORT_MESSAGE = 100;
    private static final Header ANSWERED = JobHeaders.of(JobHeaders.ANSWERED, "");

    public static ResultRecords of(JobRecord job, Result fullResult, OutputTopics outputs, ResultEncoder encoder) {
        BatchJobKey batchKey = job.batchKey();
        String batch = batchKey == null ? null : batchKey.batch();
        long index = batchKey == null ? ResultEncoder.NO_INDEX : batchKey.index();
        TopicInfo results = outputs.results();
        byte[] key = job.record().key();
        Iterable<Header> headers =
                batchKey == null ? job.headers() : answered(job.headers().toArray());
        Result result = fullResult;
        byte[] json = encoder.encode(result, batch, index);
        // Drop as little as possible: first the answer, then the job's own headers, and last its id, meta and key.
        for (int step = 0; step < 3 && json.length > results.roomFor(key, headers); step++) {
            if (step == 0 && result.status() == ResultStatus.CANCELLED) {
                result = Result.cancelled(result.identity());
            } else if (step == 0 && result.answer() != null) {
                String message = "the result, with its key and headers, is past " + results.describeLimit()
                        + ". Ask for less of it, or use solve, which has no such limit";
                result = Result.error(
                        result.identity(), new JobError(ErrorCode.TOO_LARGE, message).at(job.describePosition()));
            } else if (step == 1) {
                headers = batchKey == null
                        ? List.of()
                        : List.of(new RecordHeader(JobHeaders.BATCH, batchKey.toBytes()), ANSWERED);
            } else if (step == 2) {
                key = batchKey == null ? null : batchKey.toBytes();
                JobError error = result.error() == null ? null : shortened(result.error());
                Result bare =
                        new Result(new JobIdentity(null, null, result.identity().kind()), result.status(), null, error);
                Result named = new Result(result.identity(), result.status(), null, error);
                result = encoder.encode(named, batch, index).length <= results.roomFor(key, headers) ? named : bare;
            }
            json = encoder.encode(result, batch, index);
        }
        // Using the job's own partition number spreads results as evenly as the jobs, and keeps a lane's record batches
        // few and full.
        int partition = job.record().partition() % results.partitions();
        return new ResultRecords(
                batch,
                result.identity().kind(),
                result.status(),
                result.answer() != null && result.answer().isUnproven(),
                new ProducerRecord<>(results.name(), partition, key, json, headers),
                result.error() == null
                        ? null
                        : deadLetter(job, fullResult.identity(), result.error(), outputs.deadLetters()),
                result.error() == null ? null : LoggedError.of(job, result.status(), result.error()));
    }

    /** An invalid or failed job, as the log reports it. */
    public record LoggedError(String job, ResultStatus status, JobError error) {
        /** The job's name already gives its position, so that is removed from the message. */
        static LoggedError of(JobRecord job, ResultStatus status, JobError error) {
            return new LoggedError(
                    job.name(),
                    status,
                    new JobError(error.code(), error.message().replace(job.describePosition() + ": ", "")));
        }
    }

    private static List<Header> answered(Header[] own) {
        Header[] all = Arrays.copyOf(own, own.length + 1);
        all[own.length] = ANSWERED;
        return Arrays.asList(all);
    }

    public int bytes() {
        return result.value().length
                + (deadLetter == null || deadLetter.value() == null ? 0 : deadLetter.value().length);
    }

    /** False if the topics' limits have fallen since this was made. */
    public boolean fits(OutputTopics outputs) {
        return fits(result, outputs.results()) && (deadLetter == null || fits(deadLetter, outputs.deadLetters()));
    }

    private static boolean fits(ProducerRecord<byte[], byte[]> record, TopicInfo topic) {
        return (record.value() == null ? 0 : record.value().length) <= topic.roomFor(record.key(), record.headers());
    }

    private static JobError shortened(JobError error) {
        return new JobError(error.code(), UserText.truncate(error.message(), SHORT_MESSAGE));
    }

    private static ProducerRecord<byte[], byte[]> deadLetter(
            JobRecord job, JobIdentity identity, JobError error, TopicInfo topic) {
        byte[] key = job.record().key();
        List<Header> headers = JobHeaders.foreign(job.headers());
        headers.addAll(explanation(job, error));
        Header given = job.batchKey() == null ? null : job.headers().lastHeader(JobHeaders.REJECTED_CONTEXT);
        if (given != null) {
            headers.add(given);
        }
        boolean emptied = job.size() == 0 && job.headers().lastHeader(JobHeaders.TRUNCATED) != null;
        if (!emptied && job.size() <= topic.roomFor(key, headers)) {
            return new ProducerRecord<>(topic.name(), null, key, job.copyOfValue(), headers);
        }
        if (given == null) {
            headers.add(new RecordHeader(
                    JobHeaders.REJECTED_CONTEXT, new RejectedJobContext(identity, Map.of()).toBytes()));
        }
        Header truncated = JobHeaders.of(JobHeaders.TRUNCATED, "true");
        headers.add(truncated);
        if (topic.roomFor(key, headers) < 0) {
            headers = new ArrayList<>(explanation(job, shortened(error)));
            headers.add(truncated);
        }
        return new ProducerRecord<>(
                topic.name(), null, topic.roomFor(key, headers) < 0 ? null : key, new byte[0], headers);
    }

    private static List<Header> explanation(JobRecord job, JobError error) {
        Header code = JobHeaders.of(JobHeaders.ERROR_CODE, error.code().toString());
        Header message = JobHeaders.of(JobHeaders.ERROR_MESSAGE, error.message());
        return job.batchKey() == null
                ? List.of(code, message)
                : List.of(
                        code,
                        message,
                        new RecordHeader(
                                JobHeaders.DEAD_LETTER_BATCH, job.batchKey().toBytes()));
    }
}
