package io.puzzleq.e2e.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.Schemas;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.RecordColumns;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.ResultField;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Checks the published schemas against real jobs and real output. */
class SchemasIT {
    private static ObjectNode schema(String name) throws IOException {
        return (ObjectNode) PlainKafka.json(
                Files.readString(Sandbox.DISTRIBUTION.resolve("docs/schemas/" + name + ".schema.json")));
    }

    @Test
    void jobsAreValidByTheSchemaExactlyWhenTheyAreSolvedAndResultsHaveNoUnlistedField() throws Exception {
        try (Sandbox sandbox = new Sandbox()) {
            String jobs = Files.readString(Sandbox.DISTRIBUTION.resolve("examples/jobs.jsonl")) + PlainKafka.slowJob(1)
                    + sandbox.puzzleq(
                                    "generate",
                                    "--kind",
                                    "lights-out",
                                    "--size",
                                    "70x70",
                                    "--packed",
                                    "--wrap",
                                    "vertical")
                            .expect(0)
                            .out()
                    + """
                    {"v":1,"kind":"Donut","grid":[[0,1.0],[true,false]],"labels":true,"open":1,"connectivity":8,"meta":[1],"goal":null}
                    {"kind":"volume","grid":[["01","11"],"00|10"],"wrap":["depth"],"connectivity":18,"detail":true,"labels":true,"regions":2}
                    {"kind":"volume","random":{"size":"2x3x4"},"detail":true,"wrap":"none"}
                    {"kind":"volume","grid":[[0,1]]}
                    {"kind":"donut","grid":"01","wrap":"none","detail":true,"regions":1}
                    {"kind":"lights_out","grid":"01","goal":"10","id":3}
                    {"kind":"donut","random":{"size":"4x4","density":0.6,"seed":-1,"count":9},"detail":true,"part":[1,2]}
                    {"kind":"lights-out","grid":"11","part":[0,2],"whole":"0-a"}
                    {"kind":"donut","random":{"size":"4x4","count":0}}
                    {"kind":"donut","random":{"size":"4x4"},"grid":"0"}
                    {"kind":"donut","grid":"0","packed":true}
                    {"kind":"donut","grid":"0","wrapp":"none"}
                    {"kind":"lights-out","grid":"0","timeLimitMs":0}
                    {"kind":"donut","grid":[[2]]}
                    {"kind":"donut","grid":"0","v":2}
                    """;
            List<String> results = sandbox.puzzleq("solve", sandbox.write("jobs", jobs))
                    .expect(1)
                    .out()
                    .lines()
                    .toList();
            ObjectNode strict = schema("result").put("additionalProperties", false);
            JsonNode jobSchema = schema("job");
            assertThat(results).zipSatisfy(jobs.lines().toList(), (result, job) -> {
                assertThat(Schemas.faults(strict, result)).isEmpty();
                assertThat(Schemas.faults(jobSchema, job).isEmpty())
                        .as(job)
                        .isEqualTo(result.contains("\"status\":\"ok\""));
            });
            assertThat(Schemas.faults(strict, "{\"v\":1,\"status\":\"ok\"}")).isNotEmpty();
        }
    }

    @Test
    void theSchemasHaveEveryDeclaredFieldWithItsRange() throws Exception {
        JsonNode jobSchema = schema("job");
        assertThat(jobSchema.get("properties").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(RecordColumns.JOB_FIELDS);
        for (Kind kind : Kinds.ALL) {
            assertThat(schema("result").get("properties").fieldNames())
                    .toIterable()
                    .containsAll(
                            kind.resultFields().stream().map(ResultField::name).toList());
            for (String name : Kinds.fieldNames()) {
                for (String value : probes(Kinds.fieldsNamed(name))) {
                    String job = "{\"kind\":\"" + kind + "\",\"grid\":[\"0\"],\"" + name + "\":" + value + "}";
                    assertThat(Schemas.faults(jobSchema, job).isEmpty())
                            .as(job)
                            .isEqualTo(JobDecoder.STRICT.decode(job.getBytes(UTF_8), line -> "") instanceof Job);
                }
            }
        }
    }

    /** Each choice, and each side of each bound. */
    private static List<String> probes(List<Field<?>> fields) {
        List<String> values = new ArrayList<>(List.of("null", "true", "0", "1", "2", "\"0\"", "[]"));
        for (Field<?> field : fields) {
            if (field.name()
                    .equals("wrap")) { // Other fields would read these as grids, whose symbols no schema checks.
                values.addAll(List.of("[\"depth\"]", "[\"all\"]"));
            }
            JsonNode schema = PlainKafka.json(field.type().schema());
            schema.path("enum").forEach(choice -> values.add(choice.toString()));
            for (int step = -1; step <= 1; step++) {
                values.add(Long.toString(schema.path("minimum").asLong() + step));
                values.add(Long.toString(schema.path("maximum").asLong() + step));
            }
        }
        return values;
    }
}
