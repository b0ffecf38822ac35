package io.puzzleq.ingest.submit;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.record.Urgency;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueSelectorTest {
    private static final List<Integer> FOUR = List.of(0, 1, 2, 3);

    private static int queueFor(Priority priority, boolean isSmall, double... secondsByQueue) {
        TopicNames names = TopicNames.DEFAULT;
        List<Integer> queues = List.of(0, 1, TopicNames.EXPRESS);
        Map<String, Deployment.Topic> topics = new HashMap<>();
        List<QueueSelector.Claim> claims = new ArrayList<>();
        for (int i = 0; i < queues.size(); i++) {
            topics.put(names.jobs(queues.get(i)), new Deployment.Topic("id", 1));
            topics.put(names.slowJobs(queues.get(i)), new Deployment.Topic("id", 1));
            claims.add(new QueueSelector.Claim("other", queues.get(i), i, 1e9 * secondsByQueue[i]));
        }
        return QueueSelector.of(
                "new",
                claims,
                QueueSelector.choices(new Urgency(priority, isSmall, 1), new Deployment(names, topics, Set.of())));
    }

    @ParameterizedTest
    @CsvSource({
        "NORMAL, false, 0, 0, 0, 0",
        "NORMAL, false, 9, 5, 0, 1",
        "LOW, false, 0, 0, 0, 1",
        "LOW, true, 0, 0, 0, 16",
        "NORMAL, true, 90, 50, 3, 16",
        "NORMAL, true, 90, 50, 900, 1",
        "HIGH, false, 0, 0, 0, 0",
        "HIGH, false, 9, 5, 0, 16"
    })
    void aBatchJoinsTheLeastWorkThatItMay(
            Priority priority, boolean isSmall, double first, double second, double express, int expected) {
        assertThat(queueFor(priority, isSmall, first, second, express)).isEqualTo(expected);
    }

    /** Each submit looks and claims by turns, and others may come between any two of its steps. */
    @Test
    void fourSubmitsThatRaceEndInFourQueues() {
        for (int seed = 0; seed < 2000; seed++) {
            Random random = new Random(seed);
            Map<String, QueueSelector.Claim> topic = new HashMap<>();
            Map<String, Integer> aboutToClaim = new HashMap<>();
            List<String> racing = new ArrayList<>(List.of("a", "b", "c", "d"));
            for (long order = 0; !racing.isEmpty(); order++) {
                String batch = racing.get(random.nextInt(racing.size()));
                int best = QueueSelector.of(batch, topic.values(), FOUR);
                if (aboutToClaim.containsKey(batch)) {
                    topic.put(batch, new QueueSelector.Claim(batch, aboutToClaim.remove(batch), order, 60e9));
                } else if (topic.containsKey(batch) && topic.get(batch).queue() == best) {
                    racing.remove(batch);
                } else {
                    aboutToClaim.put(batch, best);
                }
            }
            assertThat(topic.values())
                    .as("seed %d", seed)
                    .extracting(QueueSelector.Claim::queue)
                    .doesNotHaveDuplicates();
        }
    }
}
