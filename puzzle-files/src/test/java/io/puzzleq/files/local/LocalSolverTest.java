package io.puzzleq.files.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.files.SolveFixture;
import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.jobs.model.ResultStatus;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Collections;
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

    @Test
    void answersAreTheSameWithAndWithoutTheirJson() throws Exception {
        String allOn = "'kind':'lights-out','grid':['" + String.join("','", Collections.nCopies(159, "1".repeat(159)))
                + "'],'timeLimitMs':1";
        String others = "\n{" + allOn
                + "}\n{'kind':'lights-out','grid':['1111','1111','1111','1111'],'part':[0,2]}\n{'grid':3}\n";
        String jobs = new String(SolveFixture.resource("cases/jobs.jsonl"), UTF_8) + others.replace('\'', '"');
        ByteArrayOutputStream direct = new ByteArrayOutputStream();
        ByteArrayOutputStream fromJson = new ByteArrayOutputStream();
        ResultPrinter directPrinter = new ResultPrinter(OutputFormat.ANSWERS, direct, false, error -> {});
        ResultPrinter jsonPrinter = new ResultPrinter(OutputFormat.ANSWERS, fromJson, false, error -> {});

        new LocalSolver(2)
                .solve(
                        JobReaders.open("f", new ByteArrayInputStream(jobs.getBytes(UTF_8)), SolveFixture.options("")),
                        directPrinter);
        for (JsonNode result : SolveFixture.results(jobs, SolveFixture.options(""))) {
            jsonPrinter.accept(SolveFixture.MAPPER.writeValueAsBytes(result));
        }
        jsonPrinter.finish();

        // A search that is cut short may find other presses each time.
        assertThat(direct.toString(UTF_8).replaceAll("<=\\d{5}", "<=N"))
                .isEqualTo(fromJson.toString(UTF_8).replaceAll("<=\\d{5}", "<=N"))
                .containsPattern("<=N\n<=\\d+\ninvalid\n$");
        assertThat(directPrinter.count(ResultStatus.OK)).isEqualTo(jsonPrinter.count(ResultStatus.OK));
    }
}
