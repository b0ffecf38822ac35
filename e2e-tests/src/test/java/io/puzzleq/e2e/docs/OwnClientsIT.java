package io.puzzleq.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.submit.SubmitOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the programs of the guides to Kafka clients. The Python that -Dpython names must have confluent-kafka. */
@Tag("faults")
class OwnClientsIT extends SharedKafkaFixture {
    private final String python = System.getProperty("python", "/usr/bin/python3");
    private final String jars = Sandbox.DISTRIBUTION.resolve("lib") + "/*";

    private String snippet(String guide, String language, int number, String file) throws IOException {
        String code = Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/guides/" + guide + ".md")))
                .results()
                .toList()
                .get(number)
                .group(1);
        return sandbox.write(
                file,
                code.replace("localhost:9092", sandbox.settings().bootstrapServers())
                        .replace("\"puzzleq.", '"' + topics.prefix() + "."));
    }

    @Test
    void eachProducersJobReachesEachConsumer() throws Exception {

        sandbox.worker("--threads", "1");
        sandbox.start(List.of(python, snippet("kafka-clients", "python", 0, "send.py")))
                .expect(0);
        sandbox.java(jars, snippet("kafka-clients", "java", 0, "Send.java")).expect(0);
        ChildProcess inPython =
                sandbox.start(List.of(python, "-u", snippet("kafka-clients", "python", 1, "results.py")));
        ChildProcess inJava = sandbox.java(jars, snippet("kafka-clients", "java", 1, "Results.java"));
        PlainKafka.until(() ->
                inPython.out().lines().count() == 2 && inJava.out().lines().count() == 2);
        assertThat(inPython.out()).contains("from-python ok 1", "from-java ok 15");
        assertThat(inJava.out()).contains("\"from-python\"", "\"answer\":15");
    }

    @Test
    void eachConsumerWaitsForTheEndAndThenHasEveryResult() throws Exception {
        String replies = topics.repliesPrefix() + "games";
        PlainKafka.createTopic(sandbox, replies, 3, Map.of());
        for (String batch : List.of("other", "b")) {
            submit(
                    batch,
                    PlainKafka.slowJob(1500) + "{\n" + PlainKafka.QUICK_JOB.repeat(998),
                    SubmitOptions.of(Map.of("replyTo", replies)));
        }
        List<ChildProcess> consumers = List.of(
                sandbox.start(List.of(python, snippet("consuming", "python", 0, "wait.py"), "b")),
                sandbox.java(jars, snippet("consuming", "java", 0, "Await.java"), "b"));
        startWorker(2);
        List<JsonNode> results = sandbox.puzzleq("results", "b")
                .expect(1)
                .out()
                .lines()
                .map(PlainKafka::json)
                .toList();
        for (ChildProcess consumer : consumers) {
            assertThat(consumer.expect(0).out().lines().map(PlainKafka::json))
                    .hasSize(1000)
                    .containsExactlyInAnyOrderElementsOf(results);
        }
    }
}
