package io.puzzleq.files.local;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.files.SolveFixture;
import java.io.ByteArrayInputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class LocalSolverTest {
    @Test
    void knownCasesGiveTheirExpectedFields() throws Exception {
        List<JsonNode> results = SolveFixture.results(
                new ByteArrayInputStream(SolveFixture.resource("cases/jobs.jsonl")), SolveFixture.options(""));
        List<JsonNode> expected = SolveFixture.MAPPER
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(SolveFixture.resource("cases/expected.jsonl"))
                .readAll();
        assertThat(results).hasSameSizeAs(expected);
        for (int i = 0; i < results.size(); i++) {
            assertThat(results.get(i).properties()).containsAll(expected.get(i).properties());
            assertThat(results.get(i).has("witness"))
                    .isEqualTo(results.get(i).get("answer").asInt() == -1);
        }
    }
}
