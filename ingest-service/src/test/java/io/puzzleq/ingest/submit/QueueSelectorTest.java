package io.puzzleq.ingest.submit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QueueSelectorTest {
    @Test
    void aNewBatchJoinsTheEmptiestQueueAndTheFirstOnATie() {
        assertThat(QueueSelector.of("new", List.of(), 4)).isZero();
        List<QueueSelector.Claim> claims =
                List.of(new QueueSelector.Claim("a", 0, 1), new QueueSelector.Claim("b", 2, 2));
        assertThat(QueueSelector.of("new", claims, 4)).isEqualTo(1);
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
                int best = QueueSelector.of(batch, topic.values(), 4);
                if (aboutToClaim.containsKey(batch)) {
                    topic.put(batch, new QueueSelector.Claim(batch, aboutToClaim.remove(batch), order));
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
