package io.puzzleq.worker.lane;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.SlowJobHeader;
import java.time.Duration;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** The copy of a job that goes to a slow topic, either from the fast lane or in a hand-over. */
public record ForwardedJob(JobRecord job, TopicInfo topic, Headers headers) {
    /** Only one lane at a time copies a large record, which bounds the heap that this takes. */
    private static final Object LARGE_COPY = new Object();

    private static final Duration SEND_TIMEOUT = Duration.ofSeconds(10);

    public static ForwardedJob of(JobRecord job, TopicInfo topic, SlowJobHeader slowHeader) {
        Headers headers = new RecordHeaders(job.headers().toArray());
        headers.add(slowHeader.toHeader());
        return new ForwardedJob(
                job, topic, headers.add(JobHeaders.of(JobHeaders.FORWARDED_FROM, job.describePosition())));
    }

    public boolean fits() {
        return job.size() <= topic.roomFor(job.record().key(), headers);
    }

    /** Commit before sending a large job: it may wait for its turn, and an open transaction would time out meanwhile. */
    public Future<RecordMetadata> send(TransactionalWriter writer, int partition) {
        if (!job.isLarge()) {
            return copy(writer, partition);
        }
        synchronized (LARGE_COPY) {
            Future<RecordMetadata> sent = copy(writer, partition);
            KafkaFailures.await(sent, SEND_TIMEOUT);
            return sent;
        }
    }

    private Future<RecordMetadata> copy(TransactionalWriter writer, int partition) {
        return writer.send(
                new ProducerRecord<>(topic.name(), partition, job.record().key(), job.copyOfValue(), headers));
    }
}
