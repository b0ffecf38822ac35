package io.puzzleq.worker.lane;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.record.PositionCopy;
import io.puzzleq.kafka.record.SubscriptionData;
import io.puzzleq.kafka.record.Tally;
import io.puzzleq.kafka.time.ManualTimeSource;
import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.kafka.topic.TopicNames;
import io.puzzleq.kafka.topic.TopicReplacedException;
import io.puzzleq.worker.metrics.WorkerMetrics;
import io.puzzleq.worker.peers.PeerRegistry;
import io.puzzleq.worker.record.CommitMetadata;
import io.puzzleq.worker.record.OutputTopics;
import io.puzzleq.worker.store.CheckpointStore;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** One group's view of a log, and producers that fail on cue. */
public final class FakeKafka implements KafkaClientFactory, CheckpointStore {
    public static final TopicNames TOPICS = TopicNames.DEFAULT;
    public static final String TOPIC_ID = "first";
    public static final String QUICK_JOB = "{'kind':'donut','grid':'01'}";

    final Map<TopicPartition, List<ConsumerRecord<byte[], ByteBuffer>>> log = new HashMap<>();
    public final List<MockProducer<byte[], byte[]>> producers = new ArrayList<>();
    public final Set<String> transactionalIds = new HashSet<>();
    public final Set<String> cancelled = ConcurrentHashMap.newKeySet();
    public final Map<String, TopicInfo> replyTopics = new HashMap<>();
    public final Map<String, byte[]> checkpoints = new ConcurrentHashMap<>();
    public final List<Boolean> consumersOneAtATime = new ArrayList<>();
    public MockConsumer<byte[], ByteBuffer> consumer;
    public final ManualTimeSource time = new ManualTimeSource();
    public final PeerRegistry peers = new PeerRegistry(time);
    public int recordLimit = 1 << 20;

    public Compression compression = Compression.NONE;
    public final List<Compression> compressionOfProducers = new ArrayList<>();
    public int openWatches;

    public boolean topicsReplaced;

    /** Runs inside the next poll, as rebalance callbacks do. */
    public Runnable duringPoll;

    /** Runs at each send, and may throw. */
    public java.util.function.Consumer<ProducerRecord<byte[], byte[]>> onSend = record -> {};

    /** Runs on the thread that is about to solve a job. */
    public Runnable onCancelCheck = () -> {};

    /** Thrown by the next commit, before or after it takes effect. */
    public RuntimeException commitFailure;

    public boolean failedCommitTakesEffect;

    private final String topic;
    private final Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();

    public FakeKafka(String topic) {
        this.topic = topic;
    }

    public LaneContext context(String worker, int threads, Duration commitInterval) {
        Map<String, Deployment.Topic> topics = new HashMap<>();
        Stream.concat(TOPICS.core().stream(), Stream.of(TOPICS.positions()))
                .forEach(name -> topics.put(name, new Deployment.Topic(TOPIC_ID, 3)));

        Deployment deployment = new Deployment(TOPICS, topics, Set.of());
        return new LaneContext(
                worker,
                threads,
                () -> deployment,
                this,
                this,
                new ReplyTopics(replyTopics::get, time),
                commitInterval,
                new MemoryBudget(64 << 20),
                batch -> {
                    onCancelCheck.run();
                    return cancelled.contains(batch);
                },
                () -> compression,
                peers,
                new WorkerMetrics(null, time),
                time);
    }

    public static String slowJob(int timeLimitMs) {
        return "{'kind':'lights-out','timeLimitMs':" + timeLimitMs + ",'grid':'" + ("1".repeat(159) + "|").repeat(159)
                + "'}";
    }

    /** Each step takes 10 ms on the lane's clock. */
    public void runUntil(Lane<?> lane, BooleanSupplier done) throws InterruptedException {
        while (!done.getAsBoolean()) {
            lane.runOnce();
            time.advance(Duration.ofMillis(10));
            if (Thread.interrupted()) {
                throw new InterruptedException("the results so far are " + resultKeys());
            }
        }
    }

    public CommitMetadata commitMetadata(int partition) {
        return CommitMetadata.of(offsets().get(partition(partition)), TOPIC_ID);
    }

    public void commitAsAnotherWorker(int partition, OffsetAndMetadata offset) {
        Producer<byte[], byte[]> other = producer("other", outputs(), compression);
        other.initTransactions();
        other.beginTransaction();
        other.sendOffsetsToTransaction(Map.of(partition(partition), offset), consumer.groupMetadata());
        other.commitTransaction();
    }

    public String result(int number) {
        return new String(committed(TOPICS.results()).get(number).value(), UTF_8);
    }

    public TopicPartition partition(int number) {
        return new TopicPartition(topic, number);
    }

    public ConsumerRecord<byte[], ByteBuffer> append(int partition, String json) {
        var records = log.computeIfAbsent(partition(partition), key -> new ArrayList<>());
        byte[] key = new BatchJobKey("b", partition * 100L + records.size()).toBytes();
        var record = new ConsumerRecord<>(
                topic,
                partition,
                records.size(),
                key,
                ByteBuffer.wrap(json.replace('\'', '"').getBytes(UTF_8)));
        record.headers().add(JobHeaders.BATCH, key);
        records.add(record);
        return record;
    }

    public List<ProducerRecord<byte[], byte[]>> committed(String onTopic) {
        return producers.stream()
                .flatMap(producer -> producer.history().stream())
                .filter(record -> record.topic().equals(onTopic))
                .toList();
    }

    public List<String> resultKeys() {
        return committed(TOPICS.results()).stream()
                .map(record -> new String(record.key(), UTF_8))
                .toList();
    }

    public long talliedOk() {
        Map<String, Long> byWriter = new HashMap<>();
        committed(TOPICS.tallies()).stream()
                .map(record -> Tally.parse(record.value()))
                .forEach(tally -> byWriter.put(tally.writer(), tally.ok()));
        return byWriter.values().stream().mapToLong(Long::longValue).sum();
    }

    public Map<TopicPartition, OffsetAndMetadata> offsets() {
        return Map.copyOf(offsets);
    }

    /** Changes the group's commits as Kafka's tools do, outside any transaction. */
    public void changeOffsets(java.util.function.Consumer<Map<TopicPartition, OffsetAndMetadata>> change) {
        change.accept(offsets);
    }

    @Override
    public Map<TopicPartition, OffsetAndMetadata> positionCopies(Collection<TopicPartition> partitions) {
        Map<TopicPartition, OffsetAndMetadata> copies = new HashMap<>();
        for (var record : committed(TOPICS.positions())) {
            copies.put(
                    partition(Integer.parseInt(new String(record.key(), UTF_8).split("/")[1])),
                    PositionCopy.parse(record.value()).toCommit());
        }
        copies.keySet().retainAll(partitions);
        return copies;
    }

    @Override
    public byte[] find(String key) {
        return checkpoints.get(key);
    }

    @Override
    public CompletableFuture<?> put(String key, byte[] value) {
        checkpoints.compute(key, (same, before) -> value);
        return CompletableFuture.completedFuture(true);
    }

    @Override
    public Runnable startTopicIdCheck(Collection<String> topics) {
        return () -> {
            if (topicsReplaced) {
                throw new TopicReplacedException(topic);
            }
        };
    }

    @Override
    public OutputTopics outputs() {
        return new OutputTopics(
                TOPICS,
                List.of(new TopicInfo(TOPICS.slowJobs(), 3, recordLimit)),
                new TopicInfo(TOPICS.results(), 3, recordLimit),
                new TopicInfo(TOPICS.deadLetters(), 1, recordLimit));
    }

    @Override
    public Consumer<byte[], ByteBuffer> consumer(
            String group, boolean oneRecordAtATime, Supplier<SubscriptionData> subscriptionData) {
        consumersOneAtATime.add(oneRecordAtATime);
        consumer = new MockConsumer<>("earliest") {
            private boolean joined;

            @Override
            public synchronized ConsumerRecords<byte[], ByteBuffer> poll(Duration timeout) {
                if (!joined) {
                    joined = true;
                    rebalance(List.of(partition(0)));
                }
                Runnable event = duringPoll;
                duringPoll = null;
                if (event != null) {
                    event.run();
                }
                for (TopicPartition partition : assignment()) {
                    updateBeginningOffsets(Map.of(partition, 0L));
                    if (!paused().contains(partition)) {
                        log.getOrDefault(partition, List.of()).stream()
                                .skip(position(partition))
                                .map(FakeKafka::fetchedAnew)
                                .forEach(this::addRecord);
                    }
                }
                return super.poll(timeout);
            }

            @Override
            public synchronized Map<TopicPartition, OffsetAndMetadata> committed(
                    Set<TopicPartition> partitions, Duration timeout) {
                return offsets();
            }
        };
        return consumer;
    }

    private static ConsumerRecord<byte[], ByteBuffer> fetchedAnew(ConsumerRecord<byte[], ByteBuffer> stored) {
        var record =
                new ConsumerRecord<>(stored.topic(), stored.partition(), stored.offset(), stored.key(), stored.value());
        stored.headers().forEach(record.headers()::add);
        return record;
    }

    @Override
    public RecordWatch watch(Map<TopicPartition, Long> positions) {
        openWatches++;
        return new RecordWatch() {
            @Override
            public boolean await(Duration timeout) {
                return positions.keySet().stream()
                        .anyMatch(partition ->
                                log.getOrDefault(partition, List.of()).size() > positions.get(partition));
            }

            @Override
            public void close() {
                openWatches--;
            }
        };
    }

    @Override
    public Producer<byte[], byte[]> producer(String transactionalId, OutputTopics outputs, Compression wanted) {
        compressionOfProducers.add(wanted);
        transactionalIds.add(transactionalId);
        producers.add(new MockProducer<>(true, null, new ByteArraySerializer(), new ByteArraySerializer()) {
            @Override
            public synchronized Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record, Callback callback) {
                onSend.accept(record);
                return super.send(record, callback);
            }

            @Override
            public void commitTransaction() {
                RuntimeException failure = commitFailure;
                commitFailure = null;
                if (failure == null || failedCommitTakesEffect) {
                    uncommittedOffsets().values().forEach(offsets::putAll);
                    super.commitTransaction();
                }
                if (failure != null) {
                    throw failure;
                }
            }

            @Override
            public void abortTransaction() {
                throw new AssertionError("aborting throws after a commit with an unknown outcome");
            }
        });
        return producers.get(producers.size() - 1);
    }
}
