package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** The headers that puzzleq sets. Any client can write any header, so no reader of one may fail on its value. */
public final class JobHeaders {
    /** On a job from ingest, and so on its result: {@code <batch>/<index>}. */
    public static final String BATCH = "puzzleq.batch";

    /** On the result of a job from ingest. A job with this header was made from a result, and belongs to no batch. */
    public static final String ANSWERED = "puzzleq.answered";

    /** On the result of a batch's slow job: the milliseconds that it was solved for. */
    public static final String TIME_USED = "puzzleq.millis";

    /** On a job that ingest couldn't read: the result that it is to get, without batch and index. */
    public static final String REJECTED = "puzzleq.rejected";

    /** On a job that ingest couldn't read, and on its dead letter: the id and the flags, which its text lacks. */
    public static final String REJECTED_CONTEXT = "puzzleq.given";

    /** On a job in a slow topic: its position in the job topic. */
    public static final String FORWARDED_FROM = "puzzleq.source";

    /** On a job in a slow topic, just before {@link #FORWARDED_FROM}: what workers need to schedule it. */
    public static final String SLOW_JOB = "puzzleq.route";

    /**
     * On a dead letter, in place of {@link #BATCH}, so that a copy of it that is sent to the job topic counts as a new
     * job.
     */
    public static final String DEAD_LETTER_BATCH = "puzzleq.origin";

    /** On a job: a topic that also gets its result. This name and the next are those of Spring's ReplyingKafkaTemplate. */
    public static final String REPLY_TOPIC = "kafka_replyTopic";

    /** On a job: the partition of that topic, as four bytes. */
    public static final String REPLY_PARTITION = "kafka_replyPartition";

    public static final String ERROR_CODE = "puzzleq.error.code";
    public static final String ERROR_MESSAGE = "puzzleq.error.message";
    public static final String TRUNCATED = "puzzleq.truncated";

    private JobHeaders() {}

    public static Header of(String key, String value) {
        return new RecordHeader(key, value.getBytes(UTF_8));
    }

    public static byte @Nullable [] bytes(Headers headers, String key) {
        Header header = headers.lastHeader(key);
        return header == null ? null : header.value();
    }

    public static @Nullable String text(Headers headers, String key) {
        byte[] value = bytes(headers, key);
        return value == null ? null : new String(value, UTF_8);
    }

    /** Returns the headers that are not ours, in a new list. */
    public static List<Header> foreign(Headers headers) {
        return Stream.of(headers.toArray())
                .filter(header -> !header.key().startsWith("puzzleq."))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
