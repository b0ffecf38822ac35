package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.MultiChoiceValue;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.sample.Sample;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes jobs as JSON, leaving out fields that have their default. These bytes must never change, because a batch's
 * hash covers them. Not thread-safe.
 */
public final class JobEncoder {
    private static final int PACKED_ABOVE_CELLS = 4096;

    private final JsonBytesWriter writer = new JsonBytesWriter();

    public byte[] encode(Job job, boolean packGrids) {
        return writer.write(json -> {
            json.writeStartObject();
            JsonSupport.writeIdentity(json, job.identity());
            if (job.puzzle() instanceof Sample sample) {
                json.writeFieldName("random");
                json.writeRawValue(sample.random().json());
            } else {
                json.writeFieldName("grid");
                GridEncoder.write(json, job.puzzle().board(), packGrids);
            }
            Map<Field<?>, Object> nonDefault = job.puzzle().values().nonDefault();
            if (!nonDefault.isEmpty()) {
                for (Field<?> field :
                        Objects.requireNonNull(job.identity().kind()).fields()) {
                    Object value = nonDefault.get(field);
                    if (value != null) {
                        json.writeFieldName(field.name());
                        writeValue(json, value, packGrids);
                    }
                }
            }
            if (job.identity().part() != null) {
                json.writeRaw(PartJson.write(job.identity().part()));
            }
            json.writeEndObject();
        });
    }

    /** Writes grids as rows that a person can edit, unless they are large. */
    public byte[] encodeReadable(Job job) {
        return encode(job, job.puzzle().cells() > PACKED_ABOVE_CELLS);
    }

    /** Returns the short hash that goes into a part's {@code whole}. */
    public String hash(Job job) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(encode(job, true)), 0, 10);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    /** Returns the {@code digest} of a part's result. */
    public static String digest(Kind kind, Puzzle question) {
        return new JobEncoder().hash(new Job(new JobIdentity(null, null, kind), question));
    }

    /** Returns a field's value as JSON. */
    public static String json(Object value) {
        return new String(new JsonBytesWriter().write(json -> writeValue(json, value, true)), UTF_8);
    }

    private static void writeValue(JsonGenerator json, Object value, boolean packGrids) throws IOException {
        if (value instanceof Cells grid) {
            GridEncoder.write(json, grid, packGrids);
        } else if (value instanceof MultiChoiceValue subset) {
            json.writeRawValue(subset.toJson());
        } else if (value instanceof Number || value instanceof Boolean) {
            json.writeRawValue(value.toString());
        } else {
            json.writeString(FieldType.format(value));
        }
    }

    /**
     * Writes the unparsed rows of a rejected text board or volume as a job, which the user can correct and submit again.
     *
     * @param grid a list of row strings, or a list of layers that are such lists
     */
    public byte[] encodeRawGrid(JobIdentity identity, List<?> grid) {
        return writer.write(json -> {
            json.writeStartObject();
            JsonSupport.writeIdentity(json, identity);
            json.writeFieldName("grid");
            writeNestedStrings(json, grid);
            json.writeEndObject();
        });
    }

    private static void writeNestedStrings(JsonGenerator json, List<?> elements) throws IOException {
        json.writeStartArray();
        for (Object element : elements) {
            if (element instanceof List<?> nested) {
                writeNestedStrings(json, nested);
            } else {
                json.writeString((String) element);
            }
        }
        json.writeEndArray();
    }
}
