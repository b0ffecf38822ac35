package io.puzzleq.e2e.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The commands that need no Kafka of the user's. */
class RunIT {
    private final Sandbox sandbox = new Sandbox();

    @AfterEach
    void closeSandbox() throws IOException {
        sandbox.close();
    }

    private Path scratch() throws IOException {
        Path scratch = Files.createDirectory(sandbox.path("tmp"));
        sandbox.env("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + scratch);
        return scratch;
    }

    @Test
    void runGivesWhatSolveGivesAndCleansUp() throws Exception {
        Path scratch = scratch();
        String examples = Sandbox.DISTRIBUTION.resolve("examples/jobs.jsonl").toString();
        String map = sandbox.write("map.txt", "1000 1000\n" + ("0 1 ".repeat(500) + "\n").repeat(1000));
        String options = sandbox.write("options.jsonl", """
                {"kind":"donut","grid":"011|111|110","connectivity":8,"open":0,"labels":true,"meta":{"é":1.50}}
                {"kind":"donut","grid":
                {"kind":"lights-out","grid":"000|000","goal":"110|100","wrap":"horizontal","packed":true,"id":5}
                """);
        String many = sandbox.puzzleq("generate", "--kind", "lights-out", "--size", "5x5", "--count", "20000")
                .expect(0)
                .outFile()
                .toString();
        ChildProcess run = sandbox.puzzleq("run", examples, map, options, many).expect(1);
        assertThat(PlainKafka.withoutBatch(run.out()))
                .isEqualTo(sandbox.puzzleq("solve", examples, map, options, many)
                        .expect(1)
                        .out());
        assertThat(run.out()
                        .lines()
                        .limit(7)
                        .map(line -> PlainKafka.json(line).get("answer").asInt()))
                .containsExactly(1, 4, 2, 1, 15, -1, 500);
        assertThat(run.err()).matches("puzzleq: 20,010 results in .* s: 20,009 ok, 1 invalid\n");
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void runStreamsAndCleansUpOnASignal() throws Exception {
        Path scratch = scratch();
        ChildProcess run = sandbox.puzzleq("run");
        run.stdin().write(PlainKafka.QUICK_JOB.getBytes(UTF_8));
        run.stdin().flush();
        PlainKafka.until(() -> run.out().contains("\"answer\":2"));
        assertThat(scratch).isNotEmptyDirectory();
        run.signal("TERM").expect(143); // a child of a background job ignores INT, which Java treats alike
        assertThat(scratch).isEmptyDirectory();
        assertThat(run.err()).isEmpty();
    }

    @Test
    void solveLoadsNoKafkaClass() throws Exception {
        sandbox.env("JAVA_OPTS", "-Xlog:class+load:file=classes.log")
                .puzzleq("solve", sandbox.write("job", PlainKafka.QUICK_JOB))
                .expect(0);
        assertThat(Files.readString(sandbox.path("classes.log")))
                .contains("RegionFinder")
                .doesNotContain("org.apache.kafka", "io.puzzleq.kafka");
    }

    @Test
    void aWrongAddressGivesStatusThree() throws Exception {
        ChildProcess status = sandbox.puzzleq("status", "--bootstrap-server", "127.0.0.1:" + Sandbox.freePort())
                .expect(3);
        assertThat(status.err())
                .contains("doesn't answer", "--bootstrap-server")
                .hasLineCount(1);
    }
}
