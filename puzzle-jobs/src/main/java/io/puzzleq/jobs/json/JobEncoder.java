package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.MultiChoiceValue;
import io.puzzleq.jobs.field.UnreadableGrid;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.sample.Sample;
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

    private static final byte[] GRID = JsonSupport.ascii(",'grid':");

    private final JsonBuffer buffer = new JsonBuffer();

    public byte[] encode(Job job, boolean packGrids) {
        return buffer.write(json -> {
            json.put('{');
            json.putIdentity(job.identity());
            if (job.puzzle() instanceof Sample sample) {
                json.putName("random");
                json.put(sample.random().json());
            } else {
                json.putMember(GRID);
                json.putCells(job.puzzle().board(), packGrids);
            }
            Map<Field<?>, Object> nonDefault = job.puzzle().values().nonDefault();
            if (!nonDefault.isEmpty()) {
                for (Field<?> field :
                        Objects.requireNonNull(job.identity().kind()).fields()) {
                    Object value = nonDefault.get(field);
                    if (value != null) {
                        json.putName(field.name());
                        putValue(json, value, packGrids);
                    }
                }
            }
            if (job.identity().part() != null) {
                json.put(PartJson.write(job.identity().part()));
            }
            json.put('}');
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
        return new String(new JsonBuffer().write(json -> putValue(json, value, true)), UTF_8);
    }

    private static void putValue(JsonBuffer json, Object value, boolean packGrids) {
        if (value instanceof Cells grid) {
            json.putCells(grid, packGrids);
        } else if (value instanceof UnreadableGrid unreadable) {
            json.put(unreadable.json());
        } else if (value instanceof MultiChoiceValue subset) {
            json.put(subset.toJson());
        } else if (value instanceof Number || value instanceof Boolean) {
            json.put(value.toString());
        } else {
            json.putString(FieldType.format(value));
        }
    }

    /**
     * Writes the unparsed rows of a rejected text board or volume as a job, which the user can correct and submit again.
     *
     * @param grid a list of row strings, or a list of layers that are such lists
     */
    public byte[] encodeRawGrid(JobIdentity identity, List<?> grid) {
        return buffer.write(json -> {
            json.put('{');
            json.putIdentity(identity);
            json.putMember(GRID);
            putNestedStrings(json, grid);
            json.put('}');
        });
    }

    private static void putNestedStrings(JsonBuffer json, List<?> elements) {
        json.put('[');
        for (Object element : elements) {
            json.putCommaUnlessAfter('[');
            if (element instanceof List<?> nested) {
                putNestedStrings(json, nested);
            } else {
                json.putString((String) element);
            }
        }
        json.put(']');
    }
}
