package io.puzzleq.worker.lane;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.SubscriptionData;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.worker.record.OutputTopics;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;

/** Where a lane gets its Kafka clients. */
public interface KafkaClientFactory {
    OutputTopics destinations();

    Consumer<byte[], ByteBuffer> consumer(String group, boolean oneRecordAtATime, Supplier<SubscriptionData> seat);

    Producer<byte[], byte[]> producer(String transactionalId, OutputTopics destinations);

    /** See {@link ClusterConnection#confirm}. */
    Runnable confirm(Collection<String> topics);

    static KafkaClientFactory to(ClusterConnection cluster, Deployment deployment) {
        return new KafkaClientFactory() {
            @Override
            public OutputTopics destinations() {
                return OutputTopics.of(cluster, deployment.queues());
            }

            @Override
            public Consumer<byte[], ByteBuffer> consumer(
                    String group, boolean oneRecordAtATime, Supplier<SubscriptionData> seat) {
                return cluster.settings().groupMember(group, oneRecordAtATime, !deployment.isScheduling(), seat);
            }

            @Override
            public Producer<byte[], byte[]> producer(String transactionalId, OutputTopics destinations) {
                return cluster.settings().producer(transactionalId, destinations.smallestRecordLimit());
            }

            @Override
            public Runnable confirm(Collection<String> topics) {
                return cluster.confirm(deployment, topics);
            }
        };
    }
}
