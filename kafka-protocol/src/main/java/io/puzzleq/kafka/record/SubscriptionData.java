package io.puzzleq.kafka.record;

import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a member of a consumer group tells our assignor about itself.
 *
 * @param threads how many threads solve jobs for this member
 * @param partitionsWithRunningJobs as {@code topic-number}. Moving one of these would restart a search
 */
public record SubscriptionData(String worker, int threads, Set<String> partitionsWithRunningJobs) {
    private static final int VERSION = 1;

    public SubscriptionData {
        threads = Math.max(1, threads);
    }

    /** Returns null for data that can't be read. It is only a hint, so the assignment goes on without it. */
    public static @Nullable SubscriptionData parse(@Nullable ByteBuffer data) {
        if (data == null) {
            return null;
        }
        byte[] bytes = new byte[data.remaining()];
        data.duplicate().get(bytes);
        return StoredJson.parse(bytes, SubscriptionData.class, Integer.MAX_VALUE, "a member's subscription data");
    }

    public ByteBuffer toBytes() {
        return ByteBuffer.wrap(StoredJson.toBytes(this, VERSION));
    }
}
