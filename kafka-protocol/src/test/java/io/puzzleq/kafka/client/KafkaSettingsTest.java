package io.puzzleq.kafka.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.topic.InvalidSettingException;
import io.puzzleq.kafka.topic.Retention;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaSettingsTest {
    private static KafkaSettings with(Map<String, String> user) {
        return new KafkaSettings("127.0.0.1:1", user, TopicNames.DEFAULT, TopicLayout.DEFAULT);
    }

    @ParameterizedTest
    @CsvSource({
        "isolation.level,read_uncommitted", "enable.auto.commit,true", "auto.offset.reset,latest", "acks,1",
        "enable.idempotence,false", "transactional.id,mine", "group.id,mine", "buffer.memory,33554432"
    })
    void settingsThatWouldBreakTheGuaranteeAreRefused(String key, String value) {
        assertThatThrownBy(() -> with(Map.of(key, value)))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining(key);
    }

    @Test
    void aMalformedLoginNeverShowsItsPassword() {
        KafkaSettings settings = with(
                Map.of(
                        "acks",
                        "-1",
                        "security.protocol",
                        "SASL_PLAINTEXT",
                        "sasl.mechanism",
                        "PLAIN",
                        "sasl.jaas.config",
                        "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"u\" password hunter2 hunter2;"));
        assertThatThrownBy(settings::admin)
                .hasMessageContaining("sasl.jaas.config is malformed")
                .hasNoCause()
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void kafkaDeletesNoJobResultOrDeadLetterByItself() {
        assertThat(TopicLayout.DEFAULT.newTopics(TopicNames.DEFAULT, Duration.ofDays(7)))
                .filteredOn(topic -> topic.name().matches(".*(jobs|results|dead-letters).*"))
                .hasSize(2 * (TopicLayout.DEFAULT.queues() + 1) + 2)
                .noneMatch(topic ->
                        Retention.kafkaDeletesBy(Long.parseLong(topic.configs().get("retention.ms"))))
                .allMatch(topic -> topic.configs().get("retention.bytes").equals("-1"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "b",
                "b/",
                "/1",
                "b/-1",
                "b/x",
                "-b/1",
                "b\"/1",
                "b/2000000000",
                "b/12345678901",
                "a/b/1",
                "1"
            })
    void aHeaderThatIngestDidNotWriteIsNoKey(String header) {
        assertThat(BatchJobKey.from(new RecordHeaders().add(JobHeaders.of("h", header)), "h"))
                .isNull();
    }
}
