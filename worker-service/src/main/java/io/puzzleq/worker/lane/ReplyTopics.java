package io.puzzleq.worker.lane;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.TopicInfo;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows which reply topics can be written to. It is safe for all threads. */
public final class ReplyTopics {
    private static final Logger LOG = LoggerFactory.getLogger(ReplyTopics.class);
    private static final int MAX_TOPICS = 1000;

    /** Trying a topic that refuses records costs every other job a transaction, so it is not tried again for this long. */
    private static final Duration REFUSAL_TIME = Duration.ofMinutes(1);

    private final Function<String, @Nullable TopicInfo> lookUp;
    private final Cache<String, Boolean> refusing;
    private final Cache<String, Boolean> warnedOf;

    /** @param lookUp returns null for a topic that can't be written */
    public ReplyTopics(Function<String, @Nullable TopicInfo> lookUp, TimeSource time) {
        this.lookUp = lookUp;
        refusing = newCache(time);
        warnedOf = newCache(time);
    }

    private static Cache<String, Boolean> newCache(TimeSource time) {
        return Caffeine.newBuilder()
                .maximumSize(MAX_TOPICS)
                .expireAfterWrite(REFUSAL_TIME)
                .ticker(time::nanos)
                .executor(Runnable::run)
                .build();
    }

    /** Asks Kafka each time, because a send to a topic that has vanished would block the lane. */
    @Nullable
    TopicInfo find(String topic) {
        if (refusing.getIfPresent(topic) != null) {
            return null;
        }
        TopicInfo found = lookUp.apply(topic);
        if (found == null) {
            warn(topic, "it doesn't exist, workers may not see it, or it has too few replicas in sync");
        }
        return found;
    }

    void recordRefusal(String topic, String cause) {
        refusing.put(topic, true);
        warn(topic, "it refuses records, and is tried again in a minute: " + cause);
    }

    void warn(String topic, String cause) {
        if (warnedOf.asMap().putIfAbsent(topic, true) == null) {
            LOG.warn("leaving out replies to {}, as {}", UserText.quote(topic), UserText.escape(cause));
        }
    }
}
