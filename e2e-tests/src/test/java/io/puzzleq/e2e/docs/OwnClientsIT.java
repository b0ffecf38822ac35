package io.puzzleq.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the programs of the guide to Kafka clients. The Python that -Dpython names must have confluent-kafka. */
@Tag("faults")
class OwnClientsIT extends SharedKafkaFixture {
    private String snippet(String language, int number, String file) throws IOException {
        String code = Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/guides/kafka-clients.md")))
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
        String python = System.getProperty("python", "/usr/bin/python3");
        String jars = Sandbox.DISTRIBUTION.resolve("lib") + "/*";
        sandbox.worker("--threads", "1");
        sandbox.start(List.of(python, snippet("python", 0, "send.py"))).expect(0);
        sandbox.java(jars, snippet("java", 0, "Send.java")).expect(0);
        ChildProcess inPython = sandbox.start(List.of(python, "-u", snippet("python", 1, "results.py")));
        ChildProcess inJava = sandbox.java(jars, snippet("java", 1, "Results.java"));
        PlainKafka.until(() ->
                inPython.out().lines().count() == 2 && inJava.out().lines().count() == 2);
        assertThat(inPython.out()).contains("from-python ok 1", "from-java ok 15");
        assertThat(inJava.out()).contains("\"from-python\"", "\"answer\":15");
    }
}
