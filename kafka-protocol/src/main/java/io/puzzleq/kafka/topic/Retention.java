package io.puzzleq.kafka.topic;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * How long jobs and results are kept. Kafka deletes by a record's age alone, so it would drop jobs that still wait, and the
 * first results of a batch that still runs. Workers therefore do the deleting, and Kafka's own retention is turned off.
 */
public final class Retention {
    /** Answered jobs stay for this long after they arrived, so that users can read or rerun them. */
    public static final Duration OF_ANSWERED_JOBS = Duration.ofDays(5);

    /** Kafka's default. */
    public static final Duration DEFAULT_OF_RESULTS = Duration.ofDays(7);

    public static final String TIME_SETTING = "retention.ms";

    /** The settings of a topic from which Kafka itself deletes nothing. */
    public static final Map<String, String> UNLIMITED = Map.of(TIME_SETTING, "-1", "retention.bytes", "-1");

    /**
     * The result topic's {@code retention.ms} is the results' retention plus this, some 30,000 years. So Kafka deletes
     * nothing, one change of one setting stores the time, and -1 still means for ever.
     */
    private static final long NEVER_MILLIS = 1_000_000_000_000_000L;

    private Retention() {}

    /** @param time negative for ever */
    public static Map<String, String> settingsOfResults(Duration time) {
        Map<String, String> settings = new HashMap<>(UNLIMITED);
        if (!time.isNegative() && time.toMillis() < NEVER_MILLIS) {
            settings.put(TIME_SETTING, Long.toString(NEVER_MILLIS + time.toMillis()));
        }
        return settings;
    }

    /** Reads the result topic's {@code retention.ms}, whoever does the deleting. A negative time is for ever. */
    public static Duration ofResults(long retentionMs) {
        if (retentionMs >= 2 * NEVER_MILLIS) {
            return Duration.ofMillis(-1);
        }
        return Duration.ofMillis(retentionMs >= NEVER_MILLIS ? retentionMs - NEVER_MILLIS : retentionMs);
    }

    /** Whether Kafka itself deletes records from a topic with this {@code retention.ms}. */
    public static boolean kafkaDeletesBy(long retentionMs) {
        return retentionMs >= 0 && retentionMs < NEVER_MILLIS;
    }
}
