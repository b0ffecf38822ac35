package io.puzzleq.ingest.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.ingest.status.BatchListQuery;
import io.puzzleq.jobs.options.Parameter;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** openapi.json, with each route's query parameters added from their declarations. */
final class OpenApiDocument {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private OpenApiDocument() {}

    static JsonNode read() throws IOException {
        JsonNode description =
                MAPPER.readTree(IOUtils.toByteArray(requireNonNull(OpenApiDocument.class.getResource("openapi.json"))));
        JsonNode paths = description.get("paths");
        describe(paths.get("/v1/batches").get("post"), UploadRoute.PARAMETERS);
        describe(paths.get("/v1/batches").get("get"), BatchListQuery.PARAMETERS);
        describe(paths.get("/v1/batches/{id}/rerun").get("post"), UploadRoute.OF_RERUN);
        describe(paths.get("/v1/solve").get("post"), SolveRoute.PARAMETERS);
        describe(paths.get("/v1/batches/{id}").get("get"), StatusRoutes.OF_ONE);
        describe(paths.get("/v1/batches/{id}/results").get("get"), DownloadRoutes.OF_RESULTS);
        describe(paths.get("/v1/batches/{id}/jobs").get("get"), DownloadRoutes.OF_JOBS);
        describe(paths.get("/v1/batches/{id}/layer").get("get"), DownloadRoutes.OF_LAYER);
        return description;
    }

    private static void describe(JsonNode route, List<Parameter> parameters) throws IOException {
        for (Parameter parameter : parameters) {
            ((ObjectNode) route)
                    .withArrayProperty("parameters")
                    .addObject()
                    .put("name", parameter.name())
                    .put("in", "query")
                    .put("description", parameter.help())
                    .set("schema", MAPPER.readTree(parameter.schema()));
        }
    }
}
