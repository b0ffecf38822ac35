package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResultEncoderTest {
    private static final List<Map<String, String>> FLAGS =
            List.of(Map.of(), Map.of("detail", "true"), Map.of("labels", "true"), Map.of("packed", "true"));
    private static final String[] BATCHES = {null, "b", "b", "x".repeat(64), "\"odd"};
    private static final String[] METAS = {
        null, null, null, "{\"a\":1,\"status\":\"ok\"}", "\",\\\"status\\\":\\\"ok\\\"\""
    };
    private static final JobId[] IDS = {
        null,
        new JobId("-105", JobId.Form.INTEGER),
        new JobId("", JobId.Form.STRING),
        new JobId("a.txt#" + "9".repeat(250), JobId.Form.POSITION),
        new JobId(",\"status\":\"ok\"", JobId.Form.STRING),
        new JobId("caf\u00e9\n", JobId.Form.STRING)
    };

    @Test
    void writingAResultAndReadingItsStatusAgreeWithTheLibrary() throws IOException {
        Random random = new Random(1);
        ResultEncoder encoder = new ResultEncoder();
        for (int round = 0; round < 3000; round++) {
            Kind kind = Kinds.ALL.get(random.nextInt(2));
            Grid grid = Grid.from(
                    1 + random.nextInt(12),
                    1 + random.nextInt(round % 9 == 0 ? 500 : 20),
                    (row, col) -> random.nextBoolean());
            FieldValues values = JobFixture.options(FLAGS.get(random.nextInt(FLAGS.size())))
                    .defaults()
                    .valuesFor(kind);
            JobIdentity identity =
                    new JobIdentity(IDS[random.nextInt(IDS.length)], METAS[random.nextInt(METAS.length)], kind);
            Result result = random.nextInt(5) == 0
                    ? Result.error(identity, new JobError(ErrorCode.BAD_GRID, "\"no\""))
                    : Result.ok(identity, kind.puzzle(grid, values).solve(SolveResources.singleThreaded(0)));
            String batch = BATCHES[random.nextInt(BATCHES.length)];
            long index = random.nextInt(4) == 0 ? ResultEncoder.NO_INDEX : random.nextInt(2_000_000_000);
            byte[] written = encoder.encode(result, batch, index);
            assertThat(new String(written, UTF_8))
                    .isEqualTo(encodeWithJackson(result, batch, index).toString());
            assertThat(ParsedResult.statusOf(written)).isEqualTo(result.status());
        }
    }

    @Test
    void aResultOfALaterFormatIsRefusedByName() {
        assertThatThrownBy(() -> ParsedResult.statusOf("{\"v\":12,\"status\":\"ok\"}".getBytes(UTF_8)))
                .hasMessageContaining("v12", "later release");
    }

    private static ObjectNode encodeWithJackson(Result result, String batch, long index) throws IOException {
        ObjectNode json = JobFixture.MAPPER.createObjectNode().put("v", 1);
        if (batch != null) {
            json.put("batch", batch);
        }
        if (index >= 0) {
            json.put("index", index);
        }
        JobId id = result.identity().id();
        if (id != null) {
            json.putPOJO("id", id.form() == JobId.Form.INTEGER ? Long.valueOf(id.text()) : id.text());
        }
        if (result.identity().meta() != null) {
            json.set("meta", JobFixture.MAPPER.readTree(result.identity().meta()));
        }
        json.put("kind", result.identity().kind().toString())
                .put("status", result.status().toString());
        if (result.answer() == null) {
            json.putObject("error")
                    .put("code", "bad-grid")
                    .put("message", result.error().message());
        } else {
            result.answer().writeTo(new TreeFieldWriter(json));
        }
        return json;
    }

    private record TreeFieldWriter(ObjectNode json) implements Answer.FieldWriter {
        @Override
        public void number(ResultField field, long value) {
            json.put(field.name(), value);
        }

        @Override
        public void bool(ResultField field, boolean value) {
            json.put(field.name(), value);
        }

        @Override
        public void json(ResultField field, String value) {
            json.putRawValue(field.name(), new RawValue(value));
        }

        @Override
        public void table(ResultField field, int[] numbers, Size size) {
            int cols = size.cols();
            json.putPOJO(
                    field.name(),
                    IntStream.range(0, numbers.length / cols)
                            .mapToObj(row -> Arrays.copyOfRange(numbers, row * cols, (row + 1) * cols))
                            .toList());
        }

        @Override
        public void grid(ResultField field, Grid grid, boolean packed) {
            if (packed) {
                json.putObject(field.name())
                        .put("rows", grid.rows())
                        .put("cols", grid.cols())
                        .put("bits", grid.toPacked());
            } else {
                json.putPOJO(field.name(), grid.toString().split("\n"));
            }
        }
    }
}
