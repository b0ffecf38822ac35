package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.util.Arrays;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Identifies a job by its batch and its index there, counted from 0. It is the key of the job's record. */
public record BatchJobKey(String batch, long index) {
    public static final long MAX_JOBS = 2_000_000_000;

    private record BatchId(byte[] bytes, String text) {}

    /** Records come in long runs of one batch. Reusing the last id means that it is decoded and checked only once. */
    private static volatile BatchId lastBatchId = new BatchId(new byte[] {'0'}, "0");

    /** Whether the text is 1 to 64 of A-Za-z0-9._- and starts with a letter or digit. */
    public static boolean isBatchId(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean alphanumeric = c < 128 && Character.isLetterOrDigit(c);
            if (!alphanumeric && (i == 0 || c != '.' && c != '_' && c != '-')) {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= 64;
    }

    /** Parses a header that {@link #toBytes} wrote. Returns null for any other value. */
    public static @Nullable BatchJobKey from(Headers headers, String key) {
        byte[] text = JobHeaders.bytes(headers, key);
        if (text == null) {
            return null;
        }
        long index = 0;
        int slash = text.length - 1;
        for (long unit = 1; slash >= 0 && text[slash] >= '0' && text[slash] <= '9' && unit < MAX_JOBS; unit *= 10) {
            index += unit * (text[slash--] - '0');
        }
        if (slash < 0 || slash == text.length - 1 || text[slash] != '/' || index >= MAX_JOBS) {
            return null;
        }
        BatchId id = lastBatchId;
        if (!Arrays.equals(text, 0, slash, id.bytes, 0, id.bytes.length)) {
            id = new BatchId(Arrays.copyOf(text, slash), new String(text, 0, slash, US_ASCII));
            if (!isBatchId(id.text)) {
                return null;
            }
            lastBatchId = id;
        }
        return new BatchJobKey(id.text, index);
    }

    public byte[] toBytes() {
        // Every job gets a key, and joining strings for it would take a fifth as long as sending the job.
        int digits = 1;
        for (long limit = 10; limit <= index; limit *= 10) {
            digits++;
        }
        byte[] key = Arrays.copyOf(batch.getBytes(US_ASCII), batch.length() + 1 + digits);
        key[batch.length()] = '/';
        NumberOutput.outputLong(index, key, batch.length() + 1);
        return key;
    }
}
