package io.puzzleq.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.kafka.topic.Deployment;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.RepeatedTest;

/** A producer can lose the records that a new partition refuses, so setup must not end before they are all ready. */
class NewTopicsIT extends SharedKafkaFixture {
    @RepeatedTest(3)
    void newAndAddedPartitionsTakeTheirFirstRecord() throws Exception {
        sendToEveryPartitionWithoutRetries(cluster().deploymentAtStart());
        sendToEveryPartitionWithoutRetries(cluster().setUp(null, 4));
    }

    private void sendToEveryPartitionWithoutRetries(Deployment deployment) {
        try (Producer<String, String> producer =
                PlainKafka.producer(sandbox, Map.of("retries", 0, "enable.idempotence", false))) {
            assertThat(deployment.existing().keySet().stream()
                            .flatMap(topic -> producer.partitionsFor(topic).stream())
                            .map(to -> producer.send(new ProducerRecord<>(to.topic(), to.partition(), "key", "value")))
                            .toList())
                    .hasSizeGreaterThan(deployment.existing().size())
                    .allSatisfy(sent -> assertThat(sent.get().hasOffset()).isTrue());
        }
    }
}
