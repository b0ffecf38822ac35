package io.puzzleq.jobs.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.FieldType;
import io.puzzleq.jobs.Identity;
import io.puzzleq.jobs.Job;
import io.puzzleq.solver.Grid;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes jobs as JSON, leaving out fields that have their default. A batch's hash covers these bytes, so they never
 * change. For one thread.
 */
public final class JobEncoder {
    private final Json writer = new Json();

    public byte[] encode(Job job, boolean packGrids) {
        return writer.write(json -> {
            json.writeStartObject();
            Json.writeIdentity(json, job.identity());
            json.writeFieldName("grid");
            GridJson.write(json, job.puzzle().grid(), packGrids);
            Map<Field<?>, Object> chosen = job.puzzle().values().chosen();
            if (!chosen.isEmpty()) {
                for (Field<?> field :
                        Objects.requireNonNull(job.identity().kind()).fields()) {
                    Object value = chosen.get(field);
                    if (value != null) {
                        json.writeFieldName(field.name());
                        writeValue(json, value, packGrids);
                    }
                }
            }
            json.writeEndObject();
        });
    }

    static void writeValue(JsonGenerator json, Object value, boolean packGrids) throws IOException {
        if (value instanceof Grid grid) {
            GridJson.write(json, grid, packGrids);
        } else if (value instanceof Number || value instanceof Boolean) {
            json.writeRawValue(value.toString());
        } else {
            json.writeString(FieldType.spell(value));
        }
    }

    /** A damaged text board, as a job that can be mended and submitted again. */
    public byte[] encodeRawRows(Identity identity, List<String> rows) {
        return writer.write(json -> {
            json.writeStartObject();
            Json.writeIdentity(json, identity);
            json.writeFieldName("grid");
            json.writeArray(rows.toArray(String[]::new), 0, rows.size());
            json.writeEndObject();
        });
    }
}
