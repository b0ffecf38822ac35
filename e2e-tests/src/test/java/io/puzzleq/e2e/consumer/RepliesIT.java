package io.puzzleq.e2e.consumer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.ingest.submit.SubmitOptions;
import io.puzzleq.kafka.record.JobHeaders;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.requestreply.ReplyingKafkaTemplate;
import org.springframework.kafka.support.TopicPartitionOffset;

class RepliesIT extends SharedKafkaFixture {
    private String replyTopic(String name, Map<String, String> settings) throws Exception {
        PlainKafka.createTopic(sandbox, topics.repliesPrefix() + name, 2, settings);
        return topics.repliesPrefix() + name;
    }

    private static SubmitOptions replyTo(String topic) {
        return SubmitOptions.of(Map.of("replyTo", topic));
    }

    private List<String> keysAndValues(String topic, String batch) {
        return PlainKafka.records(sandbox, topic).stream()
                .map(record -> PlainKafka.text(record.key()) + " " + PlainKafka.text(record.value()))
                .filter(text -> text.startsWith(batch + "/"))
                .toList();
    }

    @Test
    void aReplyIsItsResultAndATopicThatCannotTakeItStopsNothing() throws Exception {
        String good = replyTopic("good", Map.of());
        String small = replyTopic("small", Map.of("max.message.bytes", "1000"));
        String gone = replyTopic("gone", Map.of());
        String refusing = replyTopic("refusing", Map.of("cleanup.policy", "compact"));
        String outside = topics.prefix() + ".outside";
        PlainKafka.createTopic(sandbox, outside, 1, Map.of());
        assertThatThrownBy(() -> submit("b", PlainKafka.QUICK_JOB, replyTo(outside)))
                .hasMessageContaining("starts with " + topics.repliesPrefix());
        assertThatThrownBy(() -> submit("b", PlainKafka.QUICK_JOB, replyTo(good + "-not")))
                .hasMessageContaining("there is no topic");

        String jobs = PlainKafka.QUICK_JOB.repeat(200) + "{\n" + PlainKafka.slowJob(1200);
        command("submit", "--batch", "good", "--reply-to", good, sandbox.write("jobs", jobs))
                .expect(1);
        submit("small", jobs, replyTo(small));
        submit("gone", jobs, replyTo(gone));
        assertThatThrownBy(() -> submit("gone", jobs, replyTo(good))).hasMessageContaining("another reply topic");
        try (Admin admin = Admin.create(sandbox.plainClient());
                Producer<String, String> producer = PlainKafka.producer(sandbox, Map.of())) {
            admin.deleteTopics(List.of(gone)).all().get();
            for (int i = 0; i < 300; i++) {
                producer.send(new ProducerRecord<>(
                        topics.jobs(),
                        null,
                        "k",
                        PlainKafka.QUICK_JOB,
                        List.of(JobHeaders.of("kafka_replyTopic", i % 2 == 0 ? good : gone + i))));
            }
            // A compacted topic refuses a record with no key.
            for (String topic : List.of(refusing, outside, topics.jobs())) {
                producer.send(new ProducerRecord<>(
                        topics.jobs(),
                        null,
                        (String) null,
                        PlainKafka.QUICK_JOB,
                        List.of(JobHeaders.of("kafka_replyTopic", topic))));
            }
        }
        startWorker(2);
        Stream.of("good", "small", "gone")
                .forEach(batch -> assertThat(awaitEnd(batch).ok()).isEqualTo(201));
        PlainKafka.until(() -> PlainKafka.records(sandbox, topics.results()).size() == 3 * 202 + 303);
        assertThat(PlainKafka.records(sandbox, good)).hasSize(202 + 150);

        assertThat(keysAndValues(good, "good"))
                .containsExactlyInAnyOrderElementsOf(keysAndValues(topics.results(), "good"));
        assertThat(keysAndValues(small, "small")).as("all but the large result").hasSize(201);
        assertThat(PlainKafka.records(sandbox, refusing)).isEmpty();
        assertThat(PlainKafka.records(sandbox, outside)).isEmpty();
    }

    @Test
    void springsTemplateGetsItsReplyInThePartitionThatItAsksFor() throws Exception {
        startWorker(1);
        String topic = replyTopic("spring", Map.of());
        Map<String, Object> consumer = sandbox.plainClient();
        consumer.putAll(
                Map.of("group.id", topic, "isolation.level", "read_committed", "auto.offset.reset", "earliest"));
        var producers = new DefaultKafkaProducerFactory<>(
                sandbox.plainClient(), new StringSerializer(), new StringSerializer());
        var template = new ReplyingKafkaTemplate<>(
                producers,
                new KafkaMessageListenerContainer<>(
                        new DefaultKafkaConsumerFactory<>(consumer, new StringDeserializer(), new StringDeserializer()),
                        new ContainerProperties(new TopicPartitionOffset(topic, 1))));
        template.setDefaultReplyTimeout(PlainKafka.TIMEOUT);
        template.start();
        try {
            var slow = template.sendAndReceive(new ProducerRecord<>(topics.jobs(), 0, null, PlainKafka.slowJob(1200)));
            var quick = template.sendAndReceive(new ProducerRecord<>(topics.jobs(), 0, null, PlainKafka.QUICK_JOB));
            assertThat(quick.get().value()).contains("\"kind\":\"donut\"", "\"answer\":2");
            assertThat(slow.get().value()).contains("lowerBound");
        } finally {
            template.stop();
            producers.destroy();
        }
    }
}
