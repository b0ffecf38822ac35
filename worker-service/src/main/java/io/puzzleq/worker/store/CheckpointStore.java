package io.puzzleq.worker.store;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the latest checkpoint of each long job. A checkpoint is a true statement about its job whoever wrote it, so none of
 * this needs a transaction. It is safe for all threads.
 */
public interface CheckpointStore {
    /** Returns null if there is none. Throws {@link KafkaException} if Kafka can't tell for now. */
    byte @Nullable [] find(String key);

    /** Starts to store the value, or to delete the key if it is null. Never throws, but the future may fail. */
    CompletableFuture<?> put(String key, byte @Nullable [] value);
}
