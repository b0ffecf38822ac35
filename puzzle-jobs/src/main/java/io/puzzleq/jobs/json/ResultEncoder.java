package io.puzzleq.jobs.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.puzzleq.jobs.Answer;
import io.puzzleq.jobs.Result;
import io.puzzleq.jobs.Status;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.RegionDetail;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes results as JSON. For one thread. */
public final class ResultEncoder {
    public static final long NO_INDEX = -1;

    // What nearly every result has is encoded once.
    private static final SerializedString V = new SerializedString("v");
    private static final SerializedString BATCH = new SerializedString("batch");
    private static final SerializedString INDEX = new SerializedString("index");
    private static final SerializedString STATUS = new SerializedString("status");
    private static final SerializedString ANSWER = new SerializedString("answer");
    private static final SerializedString OPTIMAL = new SerializedString("optimal");
    private static final SerializedString NULLITY = new SerializedString("nullity");
    private static final SerializedString PRESSES = new SerializedString("presses");
    private static final List<SerializedString> STATUSES = Json.encoded(Status.values());

    private final PlainResultWriter plainWriter = new PlainResultWriter();
    private final Json writer = new Json();
    private SerializedString lastBatch = new SerializedString("");

    public byte[] encode(Result result, @Nullable String batch, long index) {
        byte[] plain = plainWriter.write(result, batch, index);
        return plain != null ? plain : generate(result, batch, index);
    }

    byte[] generate(Result result, @Nullable String batch, long index) {
        return writer.write(json -> {
            json.writeStartObject();
            writeNumber(json, V, Json.VERSION);
            if (batch != null) {
                json.writeFieldName(BATCH);
                json.writeString(batchName(batch));
            }
            if (index != NO_INDEX) {
                writeNumber(json, INDEX, index);
            }
            Json.writeIdentity(json, result.identity());
            json.writeFieldName(STATUS);
            json.writeString(STATUSES.get(result.status().ordinal()));
            if (result.answer() instanceof Answer.Regions regions) {
                write(json, regions);
            } else if (result.answer() instanceof Answer.Presses presses) {
                write(json, presses);
            }
            if (result.problem() != null) {
                json.writeObjectFieldStart("error");
                json.writeStringField("code", result.problem().code().toString());
                json.writeStringField("message", result.problem().message());
                json.writeEndObject();
            }
            json.writeEndObject();
        });
    }

    private static void write(JsonGenerator json, Answer.Regions regions) throws IOException {
        writeNumber(json, ANSWER, regions.count());
        RegionDetail detail = regions.detail();
        if (detail != null) {
            json.writeNumberField("largest", detail.largest());
            json.writeArrayFieldStart("sizes");
            for (Map.Entry<Integer, Integer> size : detail.sizes().entrySet()) {
                json.writeArray(new int[] {size.getKey(), size.getValue()}, 0, 2);
            }
            json.writeEndArray();
            json.writeBooleanField("windsHorizontally", detail.windsHorizontally());
            json.writeBooleanField("windsVertically", detail.windsVertically());
        }
        int[] labels = regions.labels();
        if (labels != null) {
            json.writeArrayFieldStart("labels");
            for (int start = 0; start < labels.length; start += regions.cols()) {
                json.writeArray(labels, start, regions.cols());
            }
            json.writeEndArray();
        }
    }

    private static void write(JsonGenerator json, Answer.Presses presses) throws IOException {
        if (presses.result() instanceof LightsOutResult.Solved solved) {
            writeNumber(json, ANSWER, solved.presses().count());
            json.writeFieldName(OPTIMAL);
            json.writeBoolean(solved.optimal());
            if (!solved.optimal()) {
                json.writeNumberField("lowerBound", solved.lowerBound());
            }
            writeNumber(json, NULLITY, solved.nullity());
            json.writeFieldName(PRESSES);
            GridJson.write(json, solved.presses(), presses.packed());
        } else if (presses.result() instanceof LightsOutResult.Unsolvable unsolvable) {
            writeNumber(json, ANSWER, -1);
            writeNumber(json, NULLITY, unsolvable.nullity());
            json.writeFieldName("witness");
            GridJson.write(json, unsolvable.witness(), presses.packed());
        }
    }

    private SerializedString batchName(String batch) {
        if (!lastBatch.getValue().equals(batch)) {
            lastBatch = new SerializedString(batch);
        }
        return lastBatch;
    }

    private static void writeNumber(JsonGenerator json, SerializedString field, long value) throws IOException {
        json.writeFieldName(field);
        json.writeNumber(value);
    }
}
