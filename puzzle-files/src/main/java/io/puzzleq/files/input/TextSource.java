package io.puzzleq.files.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.symbols.TextRow;
import io.puzzleq.jobs.text.Utf8Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;

/** Buffers UTF-8 text for the readers, turns every line end into one line feed, and counts lines. */
public final class TextSource {
    public static final int END = -1;

    /** After this much of a rejected job or of blank space has been skipped, the input counts as endless. */
    private static final long MAX_SKIPPED_BYTES = 128_000_000;

    private static final int MAX_INDENT_BYTES = 1 << 15;

    public final String name;

    // These are public because the readers' inner loops run on the array itself.
    public byte[] buffer = new byte[1 << 16];
    public int position;
    public int limit;

    /** The line of the next byte, from 1. */
    public long line = 1;

    private final InputStream in;
    private long discarded;
    private boolean afterCarriageReturn;
    private boolean ended;

    public TextSource(String name, InputStream utf8) {
        this.name = name;
        in = utf8;
    }

    public long offset() {
        return discarded + position;
    }

    public int peek() throws IOException {
        return position < limit ? buffer[position] & 0xFF : peek(0);
    }

    public int peek(int ahead) throws IOException {
        while (position + ahead >= limit) {
            if (!fill()) {
                return END;
            }
        }
        return buffer[position + ahead] & 0xFF;
    }

    /** Consumes bytes that have already been peeked at. */
    public void skip(int count) {
        for (int i = 0; i < count; i++) {
            line += buffer[position++] == '\n' ? 1 : 0;
        }
    }

    /** Returns the length in bytes of the space or line feed this far ahead, or 0 if something else is there. */
    public int spaceAt(int ahead) throws IOException {
        int first = peek(ahead);
        if (first < 0xC2 || first > 0xEF) {
            return first == ' ' || first == '\n' || first == '\t' ? 1 : 0;
        }
        int length = first < 0xE0 ? 2 : 3;
        return peek(ahead + length - 1) != END
                        && TextRow.isWideSpace(new String(buffer, position + ahead, length, UTF_8).charAt(0))
                ? length
                : 0;
    }

    /**
     * Returns the length in bytes of the comment that starts here, without the line feed after it. Returns 0 if there
     * is no comment, or it is never closed.
     */
    public int commentLength() throws IOException {
        int second = peek() == '/' ? peek(1) : END;
        if (second != '*') {
            return second == '/' ? lineLength() : 0;
        }
        for (int at = 3; at < JobLimits.MAX_RAW_JOB_BYTES && peek(at) != END; at++) {
            if (peek(at) == '/' && peek(at - 1) == '*') {
                return at + 1;
            }
        }
        return 0;
    }

    /**
     * Counts the bytes before the next line feed. It stops counting once they pass {@link JobLimits#MAX_RAW_JOB_BYTES}.
     */
    public int lineLength() throws IOException {
        return lineLength(JobLimits.MAX_RAW_JOB_BYTES);
    }

    int lineLength(int maxBytes) throws IOException {
        int length = 0;
        while (length <= maxBytes && peek(length) != END && peek(length) != '\n') {
            length = Utf8Bytes.indexOf(buffer, position + length, limit, '\n') - position;
        }
        return length;
    }

    /** Consumes the rest of the line, and returns it without its line feed. */
    public byte[] readLine(int limit) throws IOException {
        int length = lineLength(limit);
        if (length > limit) {
            throw InputException.pastLimit(String.format(
                    Locale.ROOT, "%s:%d: the line is past the limit of %,d characters", name, line, limit));
        }
        byte[] bytes = Arrays.copyOfRange(buffer, position, position + length);
        position += length;
        skip(peek() == '\n' ? 1 : 0);
        return bytes;
    }

    /** Throws if too much has been skipped since the given offset. */
    public void checkSkipped(long since, long sinceLine, String what) throws InputException {
        if (offset() - since > MAX_SKIPPED_BYTES) {
            throw InputException.pastLimit(name + ":" + sinceLine + ": " + what
                    + " goes on past the limit of 128,000,000 characters, so the rest of the input is not read");
        }
    }

    /** Returns up to {@code count} bytes, from the first that is not a space. Only blank lines are consumed. */
    public String lookAheadPastSpace(int count) throws IOException {
        long start = offset();
        int spaces = 0;
        for (int length = spaceAt(0); length > 0; length = spaceAt(spaces)) {
            spaces += length;
            if (peek(spaces - 1) == '\n' || spaces > MAX_INDENT_BYTES) {
                skip(spaces);
                spaces = 0;
                checkSkipped(start, 1, "blank space");
            }
        }
        peek(spaces + count - 1);
        return new String(buffer, position + spaces, Math.min(count, limit - position - spaces), UTF_8);
    }

    /** Returns a stream of the next bytes. With {@code consume} it advances this source, but doesn't count lines. */
    public InputStream stream(long maxBytes, boolean consume) {
        return new BulkInputStream() {
            private long bytesRead;

            @Override
            public int read(byte[] into, int start, int length) throws IOException {
                int ahead = consume ? 0 : (int) bytesRead;
                if (bytesRead == maxBytes || peek(ahead) == END) {
                    return END;
                }
                int count = (int) Math.min(Math.min(length, maxBytes - bytesRead), limit - position - ahead);
                System.arraycopy(buffer, position + ahead, into, start, count);
                bytesRead += count;
                position += consume ? count : 0;
                return count;
            }
        };
    }

    /** Appends at least one byte to the unread ones, or returns false at the end. */
    private boolean fill() throws IOException {
        if (position > 0) {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            discarded += position;
            limit -= position;
            position = 0;
        } else if (limit == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * limit);
        }
        int before = limit;
        while (limit == before && !ended) {
            int count = in.read(buffer, limit, Math.min(1 << 16, buffer.length - limit));
            ended = count < 0;
            limit = ended ? limit : unifyLineEnds(limit, limit + count);
        }
        return limit > before;
    }

    private int unifyLineEnds(int from, int to) {
        int kept = from;
        for (int at = from; at < to; ) {
            at += afterCarriageReturn && buffer[at] == '\n' ? 1 : 0;
            int end = Utf8Bytes.indexOf(buffer, at, to, '\r');
            if (kept < at) {
                System.arraycopy(buffer, at, buffer, kept, end - at);
            }
            kept += end - at;
            afterCarriageReturn = end < to;
            if (afterCarriageReturn) {
                buffer[kept++] = '\n';
            }
            at = end + 1;
        }
        return kept;
    }
}
