package io.puzzleq.e2e.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.e2e.toy.FullRows;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests that a new kind needs only one more package and one more line in kinds.txt. */
@Tag("faults")
class NewKindIT extends SharedKafkaFixture {
    private static final String KINDS_FILE = "io/puzzleq/jobs/kinds.txt";

    private ChildProcess puzzleq(String arguments) throws Exception {
        String classPath = String.join(
                File.pathSeparator,
                sandbox.path("registered").toString(),
                Path.of("target/test-classes").toAbsolutePath().toString(),
                Sandbox.DISTRIBUTION.resolve("lib/puzzleq.jar").toString());
        return sandbox.java(classPath, ("io.puzzleq.cli.Puzzleq " + arguments).split(" "));
    }

    @Test
    void aToyKindWorksThroughSolveKafkaAndHttp() throws Exception {
        Files.createDirectories(sandbox.path("registered/" + KINDS_FILE).getParent());
        sandbox.write(
                "registered/" + KINDS_FILE,
                Files.readString(Path.of("../puzzle-jobs/src/main/resources", KINDS_FILE)) + FullRows.class.getName()
                        + "\n");
        String board = "FFE\nEFE\nFFF\n";
        sandbox.write("board", board);
        assertThat(puzzleq("solve --kind full-rows --output table board")
                        .expect(0)
                        .out())
                .contains("3  rows, which is all");
        assertThat(puzzleq("show --kind full-rows board").expect(0).out()).contains("F F F ");

        puzzleq("worker --threads 1");
        ApiClient api = new ApiClient(
                puzzleq("ingest --port 0").awaitErr("serving at (\\S+)\n").group(1));
        assertThat(puzzleq("submit --wait --kind full-rows --at-least 2 board")
                        .expect(0)
                        .out())
                .contains("\"kind\":\"full-rows\",\"status\":\"ok\",\"answer\":2,\"all\":false");
        api.post("/v1/batches?batch=b&kind=full-rows&atLeast=3", board);
        assertThat(api.get("/v1/batches/b/results?output=answers").body()).isEqualTo("1\n");
        assertThat(api.post("/v1/batches?atLeast=0", board).body()).contains("atLeast is 1 to 100");
        assertThat(api.description.toString()).contains("atLeast", "full-rows");
    }
}
