package io.puzzleq.worker.fast;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.kafka.time.ManualTimeSource;
import io.puzzleq.worker.lane.QueueScheduler;
import io.puzzleq.worker.record.CommitMetadata;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FastLaneStateTest {
    private static final TopicPartition NORMAL = new TopicPartition("normal", 0);
    private static final TopicPartition HIGH = new TopicPartition("high", 0);

    private final FastLaneState state = new FastLaneState(
            "me",
            List.of("normal", "high"),
            new QueueScheduler(
                    2,
                    queue -> queue == 0 ? QueueScheduler.Level.NORMAL : QueueScheduler.Level.HIGH,
                    new ManualTimeSource()));
    private long offset;

    @BeforeEach
    void assign() {
        state.assign(NORMAL, CommitMetadata.at(0));
        state.assign(HIGH, CommitMetadata.at(0));
    }

    private void fetchOneOfMany(TopicPartition partition) {
        state.addRecords(
                partition,
                List.of(new ConsumerRecord<>(partition.topic(), 0, offset, null, ByteBuffer.allocate(0))),
                ++offset);
        state.expectMoreRecords(partition);
    }

    /** Returns the queue that was worked on, or -1. */
    private int step() {
        FastLaneState.QueueBuffer buffer = state.next();
        if (buffer == null) {
            return -1;
        }
        buffer.finishFirst();
        buffer.recordTime(1, 10_000_000, 10_000_000);
        return buffer.queue;
    }

    @Test
    void anUrgentQueueGetsItsShareThoughEachFetchIsFinishedAtOnce() {
        int[] jobs = new int[2];
        for (int poll = 0; poll < 3200; poll++) {
            fetchOneOfMany(poll % 2 == 0 ? HIGH : NORMAL);
            int queue = step();
            if (queue >= 0) {
                jobs[queue]++;
            }
        }
        assertThat(jobs[1]).isEqualTo(1600);
        assertThat(jobs[0]).isBetween(99, 102);
    }

    @Test
    void recordsThatNeverComeHoldNobodyUp() {
        fetchOneOfMany(HIGH);
        IntStream.range(0, 20).forEach(i -> fetchOneOfMany(NORMAL));
        assertThat(IntStream.range(0, 31)
                        .map(i -> step())
                        .filter(queue -> queue == 0)
                        .count())
                .isEqualTo(20);
    }
}
