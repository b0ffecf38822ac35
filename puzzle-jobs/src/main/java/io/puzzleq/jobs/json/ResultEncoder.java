package io.puzzleq.jobs.json;

import static io.puzzleq.jobs.json.JsonSupport.ascii;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.solver.Grid;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes results as JSON. Not thread-safe. */
public final class ResultEncoder {
    public static final long NO_INDEX = -1;

    private static final byte[] START = ascii("{'v':" + JsonSupport.VERSION);
    private static final byte[] BATCH = ascii(",'batch':");
    private static final byte[] INDEX = ascii(",'index':");
    private static final byte[] JOB = ascii(",'job':");
    private static final byte[] TRUE = ascii("true");
    private static final byte[] FALSE = ascii("false");
    private static final List<byte[]> STATUSES = Stream.of(ResultStatus.values())
            .map(status -> ascii(",'status':'" + status + "'"))
            .toList();

    private final JsonBuffer json = new JsonBuffer();
    private final BufferFieldWriter answerFields = new BufferFieldWriter();
    private @Nullable String lastBatch;
    private byte[] quotedBatch = new byte[0];

    public byte[] encode(Result result, @Nullable String batch, long index) {
        return json.write(buffer -> putResult(result, batch, index));
    }

    /** Adds a job's JSON to its result. */
    public static byte[] withJob(byte[] result, byte[] job) {
        return ByteBuffer.allocate(result.length + JOB.length + job.length)
                .put(result, 0, result.length - 1)
                .put(JOB)
                .put(job)
                .put((byte) '}')
                .array();
    }

    private void putResult(Result result, @Nullable String batch, long index) {
        json.put(START);
        if (batch != null) {
            putBatch(batch);
        }
        if (index != NO_INDEX) {
            json.put(INDEX);
            json.putNumber(index);
        }
        json.putIdentity(result.identity());
        if (result.identity().part() != null) {
            json.put(PartJson.write(result.identity().part()));
        }
        json.put(STATUSES.get(result.status().ordinal()));
        if (result.answer() != null) {
            result.answer().writeTo(answerFields);
        }
        JobError error = result.error();
        if (error != null) {
            json.put(",\"error\":{\"code\":\"" + error.code() + "\",\"message\":" + JsonSupport.quoted(error.message())
                    + "}");
        }
        json.put('}');
    }

    private void putBatch(String batch) {
        if (!batch.equals(lastBatch)) {
            quotedBatch = JsonSupport.quoted(batch).getBytes(UTF_8);
            lastBatch = batch;
        }
        json.put(BATCH);
        json.put(quotedBatch);
    }

    private final class BufferFieldWriter implements Answer.FieldWriter {
        @Override
        public void number(ResultField field, long value) {
            json.putMember(field.prefix());
            json.putNumber(value);
        }

        @Override
        public void json(ResultField field, String value) {
            json.putMember(field.prefix());
            json.put(value);
        }

        @Override
        public void bool(ResultField field, boolean value) {
            json.putMember(field.prefix());
            json.put(value ? TRUE : FALSE);
        }

        @Override
        public void table(ResultField field, int[] numbers, Size size) {
            json.putMember(field.prefix());
            json.putTable(numbers, size);
        }

        @Override
        public void list(ResultField field, Iterable<String> elements) {
            json.putMember(field.prefix());
            json.put('[');
            for (String element : elements) {
                json.putCommaUnlessAfter('[');
                json.put(element);
            }
            json.put(']');
        }

        @Override
        public void object(ResultField field, Answer members) {
            json.putMember(field.prefix());
            json.put('{');
            members.writeTo(this);
            json.put('}');
        }

        @Override
        public void grid(ResultField field, Grid grid, boolean packed) {
            json.putMember(field.prefix());
            json.putGrid(grid, packed);
        }
    }
}
