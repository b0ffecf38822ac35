package io.puzzleq.ingest.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.files.order.ReorderBuffer;
import io.puzzleq.files.order.SeenIndexes;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.files.resubmit.DeadLetterFormatter;
import io.puzzleq.jobs.json.RejectedJobContext;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.JobHeaders;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads the dead-letter topic. */
public final class DeadLetterReader {
    private static final long MEMORY_BYTES = 32 << 20;

    public interface Sink {
        /**
         * @param job one line, which reads as exactly one job
         * @param batchKey null for a job that belongs to no batch
         */
        void accept(byte[] job, @Nullable BatchJobKey batchKey, String reason) throws IOException;
    }

    private DeadLetterReader() {}

    /** Copies the dead letters of all clients, as they were written. */
    public static void copyAll(ClusterConnection cluster, Sink sink) throws IOException {
        try (TopicReader topicReader = new TopicReader(cluster, cluster.topics().deadLetters(), List.of())) {
            topicReader.catchUp(letter -> sink.accept(job(letter), batchKey(letter), reason(letter)));
        }
    }

    /** Copies the dead letters of one batch, in input order. Returns how many there were, counting any repeats. */
    public static long copyInOrder(ClusterConnection cluster, String batch, Sink sink) throws IOException {
        SeenIndexes seen = new SeenIndexes();
        long[] letters = {0};
        try (TopicReader topicReader = new TopicReader(cluster, cluster.topics().deadLetters(), List.of());
                ReorderBuffer order = new ReorderBuffer(unpacking(batch, sink), () -> MEMORY_BYTES)) {
            topicReader.catchUp(letter -> {
                BatchJobKey batchKey = batchKey(letter);
                if (batchKey == null || !batchKey.batch().equals(batch)) {
                    return;
                }
                letters[0]++;
                if (seen.add(batchKey.index())) {
                    order.add(
                            batchKey.index(),
                            pack(batchKey.index(), reason(letter).getBytes(UTF_8), job(letter)));
                }
            });
            order.drain();
        }
        return letters[0];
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
            BatchJobKey batchKey = new BatchJobKey(batch, parts.getLong());
            int length = parts.getInt();
            sink.accept(
                    Arrays.copyOfRange(packed, parts.position() + length, packed.length),
                    batchKey,
                    new String(packed, parts.position(), length, UTF_8));
        };
    }

    private static byte[] job(ConsumerRecord<byte[], byte[]> letter) {
        return DeadLetterFormatter.format(
                requireNonNullElse(letter.value(), new byte[0]),
                RejectedJobContext.parse(JobHeaders.bytes(letter.headers(), JobHeaders.REJECTED_CONTEXT)),
                String.valueOf(JobHeaders.text(letter.headers(), JobHeaders.ERROR_CODE)),
                reason(letter));
    }

    private static @Nullable BatchJobKey batchKey(ConsumerRecord<byte[], byte[]> letter) {
        return BatchJobKey.from(letter.headers(), JobHeaders.DEAD_LETTER_BATCH);
    }

    private static String reason(ConsumerRecord<byte[], byte[]> letter) {
        return requireNonNullElse(JobHeaders.text(letter.headers(), JobHeaders.ERROR_MESSAGE), "no reason is given");
    }
}
