package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** A job's batch, and its place there from 0. */
public record BatchJobKey(String batch, long index) {
    public static final long MAX_JOBS = 2_000_000_000;

    private record Id(byte[] bytes, String text) {}

    /** Records come in long runs of one batch, and one string for them all is checked and hashed only once. */
    private static volatile Id lastBatchId = new Id(new byte[] {'0'}, "0");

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

    /** Reads a header as {@link #toBytes} writes it; anything else is no place. */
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
        Id id = lastBatchId;
        if (!Arrays.equals(text, 0, slash, id.bytes, 0, id.bytes.length)) {
            id = new Id(Arrays.copyOf(text, slash), new String(text, 0, slash, US_ASCII));
            if (!isBatchId(id.text)) {
                return null;
            }
            lastBatchId = id;
        }
        return new BatchJobKey(id.text, index);
    }

    /** The record's key, and the value of its header. */
    public byte[] toBytes() {
        return (batch + "/" + index).getBytes(US_ASCII);
    }
}
