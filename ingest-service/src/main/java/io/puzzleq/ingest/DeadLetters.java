package io.puzzleq.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.json.Circumstances;
import io.puzzleq.jobs.mend.Mendable;
import io.puzzleq.jobs.print.ResultSink;
import io.puzzleq.kafka.BatchPlace;
import io.puzzleq.kafka.Cluster;
import io.puzzleq.kafka.JobHeaders;
import io.puzzleq.kafka.TopicTail;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads the dead-letter topic. */
public final class DeadLetters {
    private static final long MEMORY_BYTES = 32 << 20;

    /** Takes dead letters one by one. */
    public interface Sink {
        /**
         * @param job one line, which reads as exactly one job
         * @param place null for a job of no batch
         */
        void accept(byte[] job, @Nullable BatchPlace place, String reason) throws IOException;
    }

    private DeadLetters() {}

    /** Those of all clients, as they were written. */
    static void copyAll(Cluster cluster, Sink sink) throws IOException {
        try (TopicTail tail = new TopicTail(cluster, cluster.topics().deadLetters(), List.of())) {
            tail.catchUp(letter -> sink.accept(job(letter), place(letter), reason(letter)));
        }
    }

    /** Those of one batch, in input order. */
    static void copyInOrder(Cluster cluster, String batch, Sink sink) throws IOException {
        SeenIndexes seen = new SeenIndexes();
        try (TopicTail tail = new TopicTail(cluster, cluster.topics().deadLetters(), List.of());
                Reorderer order = new Reorderer(unpacking(batch, sink), () -> MEMORY_BYTES)) {
            tail.catchUp(letter -> {
                BatchPlace place = place(letter);
                if (place != null && place.batch().equals(batch) && seen.add(place.index())) {
                    order.add(place.index(), pack(place.index(), reason(letter).getBytes(UTF_8), job(letter)));
                }
            });
            order.drain();
        }
    }

    private static byte[] pack(long index, byte[] reason, byte[] job) {
        return ByteBuffer.allocate(Long.BYTES + Integer.BYTES + reason.length + job.length)
                .putLong(index)
                .putInt(reason.length)
                .put(reason)
                .put(job)
                .array();
    }

    private static ResultSink unpacking(String batch, Sink sink) {
        return packed -> {
            ByteBuffer parts = ByteBuffer.wrap(packed);
            BatchPlace place = new BatchPlace(batch, parts.getLong());
            int length = parts.getInt();
            sink.accept(
                    Arrays.copyOfRange(packed, parts.position() + length, packed.length),
                    place,
                    new String(packed, parts.position(), length, UTF_8));
        };
    }

    private static byte[] job(ConsumerRecord<byte[], byte[]> letter) {
        return Mendable.job(
                requireNonNullElse(letter.value(), new byte[0]),
                Circumstances.parse(JobHeaders.bytes(letter.headers(), JobHeaders.GIVEN)),
                String.valueOf(JobHeaders.text(letter.headers(), JobHeaders.ERROR_CODE)),
                reason(letter));
    }

    private static @Nullable BatchPlace place(ConsumerRecord<byte[], byte[]> letter) {
        return BatchPlace.from(letter.headers(), JobHeaders.ORIGIN);
    }

    private static String reason(ConsumerRecord<byte[], byte[]> letter) {
        return requireNonNullElse(JobHeaders.text(letter.headers(), JobHeaders.ERROR_MESSAGE), "no reason is given");
    }
}
