package io.puzzleq.worker.lane;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.SubscriptionData;
import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.worker.record.OutputTopics;
import io.puzzleq.worker.store.PositionCopies;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;

/** Creates a lane's Kafka clients. Tests replace it with mocks. */
public interface KafkaClientFactory {
    OutputTopics outputs();

    Consumer<byte[], ByteBuffer> consumer(
            String group, boolean oneRecordAtATime, Supplier<SubscriptionData> subscriptionData);

    RecordWatch watch(Map<TopicPartition, Long> positions);

    Producer<byte[], byte[]> producer(String transactionalId, OutputTopics outputs, Compression compression);

    /** See {@link PositionCopies#find}. */
    Map<TopicPartition, OffsetAndMetadata> positionCopies(Collection<TopicPartition> partitions);

    /** See {@link ClusterConnection#startTopicIdCheck}. */
    Runnable startTopicIdCheck(Collection<String> topics);

    static KafkaClientFactory to(ClusterConnection cluster, Deployment deployment, PositionCopies copies) {
        return new KafkaClientFactory() {
            @Override
            public OutputTopics outputs() {
                return OutputTopics.of(cluster, deployment.allQueues());
            }

            @Override
            public Consumer<byte[], ByteBuffer> consumer(
                    String group, boolean oneRecordAtATime, Supplier<SubscriptionData> subscriptionData) {
                return cluster.settings().groupMember(group, oneRecordAtATime, subscriptionData);
            }

            @Override
            public RecordWatch watch(Map<TopicPartition, Long> positions) {
                return RecordWatch.of(cluster.settings(), positions);
            }

            @Override
            public Producer<byte[], byte[]> producer(
                    String transactionalId, OutputTopics outputs, Compression compression) {
                return cluster.settings().producer(transactionalId, outputs.batching(), compression);
            }

            @Override
            public Map<TopicPartition, OffsetAndMetadata> positionCopies(Collection<TopicPartition> partitions) {
                return copies.find(partitions);
            }

            @Override
            public Runnable startTopicIdCheck(Collection<String> topics) {
                return cluster.startTopicIdCheck(deployment, topics);
            }
        };
    }
}
