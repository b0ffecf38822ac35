package io.puzzleq.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.kafka.time.ManualTimeSource;
import io.puzzleq.worker.fast.FastLaneState;
import io.puzzleq.worker.lane.AssignmentState;
import io.puzzleq.worker.lane.AttemptLimit;
import io.puzzleq.worker.lane.QueueScheduler;
import io.puzzleq.worker.record.CommitMetadata;
import io.puzzleq.worker.slow.SlowJob;
import io.puzzleq.worker.slow.SlowLaneState;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives a lane's state at random, with no broker, against plain sets of what is committed. */
class AssignmentStateModelTest {
    private static final List<String> TOPICS = List.of("a", "b");
    private static final String TOPIC_ID = "AAAAAAAAAAAAAAAAAAAAAA";

    enum Kind {
        FAST,
        SLOW,
        SLOW_WITH_A_THOUSAND_THREADS
    }

    private record Position(TopicPartition partition, long offset) {}

    @ParameterizedTest
    @EnumSource(Kind.class)
    void everyJobIsFinishedOnceAndEveryCrashIsCounted(Kind kind) {
        for (int seed = 0; seed < (kind == Kind.SLOW_WITH_A_THOUSAND_THREADS ? 1 : 100); seed++) {
            try {
                new Model(kind, new Random(seed)).run();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
    }

    private static final class Model {
        private final Kind kind;
        private final Random random;
        private final int threads;
        private final List<TopicPartition> partitions = new ArrayList<>();

        // What Kafka holds.
        private final Map<TopicPartition, NavigableSet<Long>> log = new HashMap<>();
        private final Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>();
        private final Set<Position> finished = new HashSet<>();

        // What happened.
        private final Map<Position, Integer> crashedAttempts = new HashMap<>();
        private final Set<Position> committedStarts = new HashSet<>();
        private int longestMetadata;

        // What the worker holds.
        private final Map<TopicPartition, Long> positions = new HashMap<>();
        private final List<Position> transaction = new ArrayList<>();
        private final List<SlowJob> running = new ArrayList<>();
        private AssignmentState state;

        Model(Kind kind, Random random) {
            this.kind = kind;
            this.random = random;
            boolean wide = kind == Kind.SLOW_WITH_A_THOUSAND_THREADS;
            threads = wide ? 1024 : 1 + random.nextInt(6);
            for (int i = 0; i < (wide ? 1 : 3); i++) {
                TopicPartition partition = new TopicPartition(TOPICS.get(i % 2), i);
                NavigableSet<Long> offsets = new TreeSet<>();
                for (long offset = 0; offsets.size() < (wide ? 1200 : 40); offset++) {
                    offset += random.nextInt(4) == 0 ? random.nextInt(wide ? 1 << 20 : 3) : 0; // markers and aborts
                    offsets.add(offset);
                }
                partitions.add(partition);
                log.put(partition, offsets);
            }
            newWorker();
        }

        void run() {
            int jobs = log.values().stream().mapToInt(Set::size).sum();
            for (int step = 0; finished.size() < jobs; step++) {
                assertThat(step).as("steps").isLessThan(100_000);
                // A wide pool fills up before anything else happens.
                int dice = random.nextInt(threads > 100 && step < 3000 ? 55 : 100);
                if (dice < 25) {
                    fetch(partitions.get(random.nextInt(partitions.size())));
                } else if (dice < 50) {
                    start();
                } else if (dice < 55 || dice >= 88 && dice < 97 || dice >= 97 && threads > 100 && step % 20 > 0) {
                    commit();
                } else if (dice < 88) {
                    finish();
                } else {
                    injectFault(dice - 97);
                }
            }
            if (threads > 100) {
                assertThat(longestMetadata).as("the bound was tested").isGreaterThan(3000);
            }
        }

        private void newWorker() {
            String id = Long.toString(random.nextLong(1L << 37, 1L << 41), 36);
            state = kind == Kind.FAST
                    ? new FastLaneState(
                            id,
                            TOPICS,
                            new QueueScheduler(
                                    TOPICS.size(), queue -> QueueScheduler.Level.NORMAL, new ManualTimeSource()))
                    : new SlowLaneState(id, TOPICS, new ManualTimeSource());
            forget(partitions);
        }

        private void forget(List<TopicPartition> gone) {
            state.remove(gone);
            positions.keySet().removeAll(gone);
            running.removeIf(job -> gone.contains(job.partition));
            transaction.clear();
        }

        private void injectFault(int fault) {
            if (fault == 0) { // a crash
                committedStarts.forEach(position -> crashedAttempts.merge(position, 1, Integer::sum));
                committedStarts.clear();
                newWorker();
            } else if (fault == 1) { // a revocation
                List<TopicPartition> revoked = List.of(partitions.get(random.nextInt(partitions.size())));
                state.clearRunningAttempts(revoked);
                running.removeIf(job -> revoked.contains(job.partition));
                commit();
                forget(revoked);
            } else { // a commit that fails, and may have taken effect
                if (random.nextBoolean()) {
                    commit();
                }
                forget(partitions);
            }
        }

        private void fetch(TopicPartition partition) {
            if (!positions.containsKey(partition)) {
                CommitMetadata commitMetadata = CommitMetadata.of(commits.get(partition), TOPIC_ID);
                state.assign(partition, commitMetadata);
                positions.put(partition, commitMetadata.offset());
            }
            if (state.partitionsWithRoom().test(partition)) {
                NavigableSet<Long> rest = log.get(partition).tailSet(positions.get(partition), true);
                List<ConsumerRecord<byte[], ByteBuffer>> records = rest.stream()
                        .limit(random.nextInt(8))
                        .map(offset -> new ConsumerRecord<byte[], ByteBuffer>(
                                partition.topic(), partition.partition(), offset, null, ByteBuffer.allocate(1)))
                        .toList();
                long position = records.isEmpty()
                        ? positions.get(partition)
                        : records.get(records.size() - 1).offset() + 1;
                if (random.nextBoolean() && rest.ceiling(position) != null) {
                    position = rest.ceiling(position);
                }
                positions.put(partition, position);
                state.addRecords(partition, records, position);
            }
        }

        private void start() {
            if (state instanceof SlowLaneState slow && running.size() < threads) {
                SlowJob job = IntStream.range(0, TOPICS.size())
                        .boxed()
                        .flatMap(queue -> slow.startable(queue).stream())
                        .filter(it -> it.action() != AttemptLimit.Action.FAIL_WITHOUT_READING)
                        .reduce((one, other) -> random.nextInt(4) == 0 ? other : one)
                        .orElse(null);
                if (job != null) {
                    assertThat(job.crashedAttempts).hasSize(crashedAttempts.getOrDefault(positionOf(job), 0));
                    slow.setState(job, SlowJob.State.RUNNING);
                    running.add(job);
                }
            }
        }

        private void finish() {
            if (state instanceof FastLaneState fast) {
                FastLaneState.QueueBuffer buffer = fast.next();
                if (buffer != null) {
                    var record = buffer.first();
                    transaction.add(
                            new Position(new TopicPartition(record.topic(), record.partition()), record.offset()));
                    buffer.finishFirst();
                    buffer.recordTime(1, random.nextInt(1000), 0);
                }
                return;
            }
            // A waiting job is finished when it is cancelled or handed over.
            SlowLaneState slow = (SlowLaneState) state;
            List<SlowJob> candidates = random.nextInt(5) == 0 ? slow.waiting() : running;
            SlowJob job = candidates.isEmpty() ? null : candidates.get(random.nextInt(candidates.size()));
            if (job != null && slow.mayFinish(job)) {
                slow.finish(job);
                running.remove(job);
                transaction.add(positionOf(job));
            }
        }

        private static Position positionOf(SlowJob job) {
            return new Position(job.partition, job.offset());
        }

        private void commit() {
            transaction.forEach(position -> assertThat(finished.add(position))
                    .as("first result of %s", position)
                    .isTrue());
            transaction.clear();
            boolean hadChanges = state.hasChanges();
            state.takeChanges().forEach((partition, commitMetadata) -> {
                assertThat(hadChanges).isTrue();
                assertThat(commitMetadata.next())
                        .isGreaterThanOrEqualTo(CommitMetadata.of(commits.get(partition), TOPIC_ID)
                                .next());
                commits.put(partition, commitMetadata.toCommit(TOPIC_ID));
                assertThat(CommitMetadata.of(commits.get(partition), TOPIC_ID)).isEqualTo(commitMetadata);
            });
            committedStarts.removeIf(position -> positions.containsKey(position.partition));
            running.forEach(job -> committedStarts.add(positionOf(job)));
            partitions.forEach(this::checkCommit);
        }

        private void checkCommit(TopicPartition partition) {
            CommitMetadata commitMetadata = CommitMetadata.of(commits.get(partition), TOPIC_ID);
            longestMetadata = Math.max(
                    longestMetadata,
                    commitMetadata.toCommit(TOPIC_ID).metadata().length());
            assertThat(longestMetadata).isLessThanOrEqualTo(CommitMetadata.MAX_CHARACTERS);
            boolean readsMetadata = kind != Kind.FAST;
            List<Long> unfinished = log.get(partition).stream()
                    .filter(offset -> !finished.contains(new Position(partition, offset)))
                    .toList();
            List<Long> nextOwnerWouldDo = log.get(partition).tailSet(commitMetadata.offset(), true).stream()
                    .filter(offset -> !readsMetadata
                            || offset >= commitMetadata.next()
                            || commitMetadata.open().containsKey(offset))
                    .toList();
            assertThat(nextOwnerWouldDo).isEqualTo(unfinished);
            assertThat(commitMetadata.unfinishedBefore(log.get(partition).last() + 1))
                    .isGreaterThanOrEqualTo(unfinished.size());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "mine", "pq1 id 7 z !", "pq1 id 7 2 =x!", "pq1 id 7 2", "pq1 id 6 2 =0", "pq1 id 7 -1"})
    void metadataThatIsNotOursIsNone(String metadata) {
        assertThat(CommitMetadata.of(new OffsetAndMetadata(7, metadata), "id")).isEqualTo(CommitMetadata.at(7));
    }
}
