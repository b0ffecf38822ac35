package io.puzzleq.jobs.json;

import static io.puzzleq.jobs.json.Json.ascii;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.puzzleq.jobs.Answer;
import io.puzzleq.jobs.Id;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Limits;
import io.puzzleq.jobs.Result;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutResult;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for the results that workers mostly write: a bare count of regions, or the proven presses for a small
 * board. It gives the very bytes that the JSON generator would, and leaves all else to it; see the throughput benchmark.
 * For one thread.
 */
final class PlainResultWriter {
    private static final int MAX_GRID_BYTES = 4096;

    private static final byte[] START = ascii("{'v':" + Json.VERSION);
    private static final byte[] BATCH = ascii(",'batch':");
    private static final byte[] INDEX = ascii(",'index':");
    private static final byte[] ID = ascii(",'id':");
    private static final byte[] DONUT = upToAnswer(Kind.DONUT);
    private static final byte[] LIGHTS_OUT = upToAnswer(Kind.LIGHTS_OUT);
    private static final byte[] NULLITY = ascii(",'optimal':true,'nullity':");
    private static final byte[] PRESSES = ascii(",'presses':[");

    private final byte[] bytes = new byte[MAX_GRID_BYTES + 2 * Limits.ID_CHARACTERS + 256];
    private int at;

    /** The buffer starts with what all results of one batch share. */
    private @Nullable String lastBatch;

    private int sharedLength;

    PlainResultWriter() {
        put(START);
        sharedLength = at;
    }

    private static byte[] upToAnswer(Kind kind) {
        return ascii(",'kind':'" + kind + "','status':'ok','answer':");
    }

    byte @Nullable [] write(Result result, @Nullable String batch, long index) {
        if (result.identity().meta() != null || !start(batch)) {
            return null;
        }
        if (index != ResultEncoder.NO_INDEX) {
            put(INDEX);
            at = NumberOutput.outputLong(index, bytes, at);
        }
        Id id = result.identity().id();
        if (id != null) {
            put(ID);
            if (!putText(id.text(), id.form() != Id.Form.INTEGER)) {
                return null;
            }
        }
        if (!putAnswer(result.answer())) {
            return null;
        }
        bytes[at++] = '}';
        return Arrays.copyOf(bytes, at);
    }

    private boolean start(@Nullable String batch) {
        if (batch == null || !batch.equals(lastBatch)) {
            at = START.length;
            lastBatch = null;
            if (batch != null) {
                put(BATCH);
                if (!putText(batch, true)) {
                    return false;
                }
            }
            lastBatch = batch;
            sharedLength = at;
        }
        at = sharedLength;
        return true;
    }

    private boolean putAnswer(@Nullable Answer answer) {
        if (answer instanceof Answer.Regions regions && regions.detail() == null && regions.labels() == null) {
            put(DONUT);
            at = NumberOutput.outputInt(regions.count(), bytes, at);
            return true;
        }
        if (answer instanceof Answer.Presses presses
                && !presses.packed()
                && presses.result() instanceof LightsOutResult.Solved solved
                && solved.presses().rows() * (solved.presses().cols() + 3L) <= MAX_GRID_BYTES
                && solved.optimal()) {
            Grid grid = solved.presses();
            put(LIGHTS_OUT);
            at = NumberOutput.outputInt(grid.count(), bytes, at);
            put(NULLITY);
            at = NumberOutput.outputInt(solved.nullity(), bytes, at);
            put(PRESSES);
            for (int row = 0; row < grid.rows(); row++) {
                bytes[at] = '"';
                grid.copyRow(row, bytes, at + 1);
                at += grid.cols() + 3;
                bytes[at - 2] = '"';
                bytes[at - 1] = ',';
            }
            bytes[at - 1] = ']';
            return true;
        }
        return false;
    }

    /** Returns false if the text would need an escape. */
    private boolean putText(String text, boolean quoted) {
        if (text.length() > Limits.ID_CHARACTERS) {
            return false;
        }
        bytes[at] = '"';
        at += quoted ? 1 : 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                return false;
            }
            bytes[at++] = (byte) c;
        }
        bytes[at] = '"';
        at += quoted ? 1 : 0;
        return true;
    }

    private void put(byte[] text) {
        System.arraycopy(text, 0, bytes, at, text.length);
        at += text.length;
    }
}
