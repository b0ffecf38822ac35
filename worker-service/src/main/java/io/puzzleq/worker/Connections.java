package io.puzzleq.worker;

import io.puzzleq.kafka.Cluster;
import io.puzzleq.kafka.Deployment;
import io.puzzleq.kafka.Seat;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;

/** Where a lane gets its Kafka clients. */
interface Connections {
    Destinations destinations();

    Consumer<byte[], ByteBuffer> consumer(String group, boolean oneRecordAtATime, Supplier<Seat> seat);

    Producer<byte[], byte[]> producer(String transactionalId, Destinations destinations);

    /** See {@link Cluster#confirm}. */
    Runnable confirm(Collection<String> topics);

    static Connections to(Cluster cluster, Deployment deployment) {
        return new Connections() {
            @Override
            public Destinations destinations() {
                return Destinations.of(cluster, deployment.queues());
            }

            @Override
            public Consumer<byte[], ByteBuffer> consumer(String group, boolean oneRecordAtATime, Supplier<Seat> seat) {
                return cluster.settings().groupMember(group, oneRecordAtATime, !deployment.isScheduling(), seat);
            }

            @Override
            public Producer<byte[], byte[]> producer(String transactionalId, Destinations destinations) {
                return cluster.settings().producer(transactionalId, destinations.smallestRecordLimit());
            }

            @Override
            public Runnable confirm(Collection<String> topics) {
                return cluster.confirm(deployment, topics);
            }
        };
    }
}
