package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.jobs.solve.MemoryBudget;
import java.util.Map;

/** Decodes and solves single jobs, with no file reader. Tests write JSON with single quotes. */
final class JobFixture {
    static final ObjectMapper MAPPER = new ObjectMapper();

    private static final ParameterSyntax FLAGS =
            (name, value) -> "--" + Parameter.dashed(name) + (value == null ? "" : " " + value);

    private JobFixture() {}

    static ReadOptions options(Map<String, String> parameters) {
        ReadOptions options = ReadOptions.of(parameters, FLAGS, note -> {});
        assertThat(options.given()).isEqualTo(parameters);
        return options;
    }

    static JsonNode result(String json) throws Exception {
        return result(json, options(Map.of()));
    }

    static JsonNode result(String json, ReadOptions options) throws Exception {
        byte[] text = json.replace('\'', '"').getBytes(UTF_8);
        JobSolver.Task<byte[]> task = new JobSolver.Task<>() {
            @Override
            public ParsedJob read() {
                return new JobDecoder(options).decode(text, line -> "f:" + (line + 1));
            }

            @Override
            public byte[] finish(Result result) {
                return new ResultEncoder().encode(result, null, 0);
            }
        };
        MemoryBudget budget = MemoryBudget.ofHeap();
        return MAPPER.readTree(JobSolver.solve(task, budget.share(), budget.totalBytes()));
    }
}
