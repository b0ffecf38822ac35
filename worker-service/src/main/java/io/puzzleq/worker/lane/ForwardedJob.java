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
import org.jspecify.annotations.Nullable;

/** A job's copy for a slow topic, whether it comes from the fast lane or from another worker. */
public record ForwardedJob(JobRecord job, TopicInfo topic, Headers headers) {
    /** Large records are copied for sending by one lane at a time. */
    private static final Object LARGE_COPY = new Object();

    private static final Duration SEND_TIMEOUT = Duration.ofSeconds(10);

    /** @param slowHeader null while scheduling is off: the first release would copy it to the result */
    public static ForwardedJob of(JobRecord job, TopicInfo topic, @Nullable SlowJobHeader slowHeader) {
        Headers headers = new RecordHeaders(job.headers().toArray());
        if (slowHeader != null) {
            headers.add(slowHeader.toHeader());
        }
        return new ForwardedJob(job, topic, headers.add(JobHeaders.of(JobHeaders.SOURCE, job.describePosition())));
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
