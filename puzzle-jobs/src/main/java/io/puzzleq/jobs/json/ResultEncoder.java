package io.puzzleq.jobs.json;

import static io.puzzleq.jobs.json.JsonSupport.ascii;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.solver.Grid;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes results as JSON. It uses no JSON generator, which takes longer than solving a small board; see JsonBenchmark.
 * Not thread-safe.
 */
public final class ResultEncoder {
    public static final long NO_INDEX = -1;

    private static final int INITIAL_BUFFER_BYTES = 8192;
    private static final int MAX_NUMBER_BYTES = 20;
    private static final byte[] START = ascii("{'v':" + JsonSupport.VERSION);
    private static final byte[] BATCH = ascii(",'batch':");
    private static final byte[] INDEX = ascii(",'index':");
    private static final byte[] ID = ascii(",'id':");
    private static final byte[] TRUE = ascii("true");
    private static final byte[] FALSE = ascii("false");
    private static final List<byte[]> KINDS =
            Kinds.ALL.stream().map(kind -> ascii(",'kind':'" + kind + "'")).toList();
    private static final List<byte[]> STATUSES = Stream.of(ResultStatus.values())
            .map(status -> ascii(",'status':'" + status + "'"))
            .toList();

    private final BufferFieldWriter answerFields = new BufferFieldWriter();
    private byte[] bytes = new byte[INITIAL_BUFFER_BYTES];
    private int at;
    private @Nullable String lastBatch;
    private byte[] quotedBatch = new byte[0];

    public byte[] encode(Result result, @Nullable String batch, long index) {
        at = 0;
        try {
            put(START);
            if (batch != null) {
                putBatch(batch);
            }
            if (index != NO_INDEX) {
                put(INDEX);
                putNumber(index);
            }
            putIdentity(result.identity());
            put(STATUSES.get(result.status().ordinal()));
            if (result.answer() != null) {
                result.answer().writeTo(answerFields);
            }
            JobError error = result.error();
            if (error != null) {
                put(",\"error\":{\"code\":\"" + error.code() + "\",\"message\":" + JsonSupport.quoted(error.message())
                        + "}");
            }
            put('}');
            return Arrays.copyOf(bytes, at);
        } finally {
            bytes = bytes.length > INITIAL_BUFFER_BYTES ? new byte[INITIAL_BUFFER_BYTES] : bytes;
        }
    }

    private void putBatch(String batch) {
        if (!batch.equals(lastBatch)) {
            quotedBatch = JsonSupport.quoted(batch).getBytes(UTF_8);
            lastBatch = batch;
        }
        put(BATCH);
        put(quotedBatch);
    }

    private void putIdentity(JobIdentity identity) {
        JobId id = identity.id();
        if (id != null) {
            put(ID);
            if (id.form() == JobId.Form.INTEGER) {
                put(id.text());
            } else {
                putString(id.text());
            }
        }
        if (identity.meta() != null) {
            put(",\"meta\":" + identity.meta());
        }
        if (identity.kind() != null) {
            put(KINDS.get(Kinds.ALL.indexOf(identity.kind())));
        }
        if (identity.part() != null) {
            put(PartJson.write(identity.part()));
        }
    }

    private void putString(String text) {
        ensureCapacity(text.length() + 2);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                put(JsonSupport.quoted(text));
                return;
            }
            bytes[at + 1 + i] = (byte) c;
        }
        bytes[at] = '"';
        at += text.length() + 2;
        bytes[at - 1] = '"';
    }

    private void putNumber(long value) {
        ensureCapacity(MAX_NUMBER_BYTES);
        at = NumberOutput.outputLong(value, bytes, at);
    }

    private void put(String json) {
        put(json.getBytes(UTF_8));
    }

    private void put(byte[] json) {
        ensureCapacity(json.length);
        System.arraycopy(json, 0, bytes, at, json.length);
        at += json.length;
    }

    private void put(char symbol) {
        ensureCapacity(1);
        bytes[at++] = (byte) symbol;
    }

    /** The buffer need not double, because a large value reserves all its space at once. */
    private void ensureCapacity(int more) {
        if (at + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, at + more + INITIAL_BUFFER_BYTES);
        }
    }

    private final class BufferFieldWriter implements Answer.FieldWriter {
        @Override
        public void number(ResultField field, long value) {
            put(field.prefix());
            putNumber(value);
        }

        @Override
        public void json(ResultField field, String value) {
            put(field.prefix());
            put(value);
        }

        @Override
        public void bool(ResultField field, boolean value) {
            put(field.prefix());
            put(value ? TRUE : FALSE);
        }

        @Override
        public void table(ResultField field, int[] numbers, int cols) {
            table(field, numbers, new Size(numbers.length / cols, cols));
        }

        @Override
        public void table(ResultField field, int[] numbers, Size size) {
            put(field.prefix());
            int length = 2 * (size.totalRows() + size.layers()) + MAX_NUMBER_BYTES;
            for (int number : numbers) {
                length += number < 0 ? 12 : 2;
                for (int rest = number; rest >= 10; rest /= 10) {
                    length++;
                }
            }
            ensureCapacity(length);
            if (!size.hasLayers()) {
                putRows(numbers, 0, numbers.length, size.cols());
                return;
            }
            bytes[at++] = '[';
            for (int start = 0, cells = size.rows() * size.cols(); start < numbers.length; start += cells) {
                putRows(numbers, start, start + cells, size.cols());
                bytes[at++] = ',';
            }
            bytes[at - 1] = ']';
        }

        private void putRows(int[] numbers, int from, int to, int cols) {
            bytes[at++] = '[';
            for (int start = from; start < to; start += cols) {
                bytes[at++] = '[';
                for (int i = start; i < start + cols; i++) {
                    at = NumberOutput.outputInt(numbers[i], bytes, at);
                    bytes[at++] = ',';
                }
                bytes[at - 1] = ']';
                bytes[at++] = ',';
            }
            at -= from == to ? 0 : 1;
            bytes[at++] = ']';
        }

        @Override
        public void list(ResultField field, Iterable<String> elements) {
            put(field.prefix());
            put('[');
            for (String element : elements) {
                if (at + element.length() >= bytes.length) {
                    ensureCapacity(at / 2);
                }
                put(bytes[at - 1] == '[' ? element : "," + element);
            }
            put(']');
        }

        @Override
        public void grid(ResultField field, Grid grid, boolean packed) {
            put(field.prefix());
            if (packed) {
                put("{\"rows\":" + grid.rows() + ",\"cols\":" + grid.cols() + ",\"bits\":\"");
                put(Base64.getEncoder().encode(grid.toPacked()));
                put("\"}");
                return;
            }
            ensureCapacity(1 + grid.rows() * (grid.cols() + 3));
            bytes[at++] = '[';
            for (int row = 0; row < grid.rows(); row++) {
                bytes[at] = '"';
                grid.copyRow(row, bytes, at + 1);
                at += grid.cols() + 3;
                bytes[at - 2] = '"';
                bytes[at - 1] = ',';
            }
            bytes[at - 1] = ']';
        }
    }
}
