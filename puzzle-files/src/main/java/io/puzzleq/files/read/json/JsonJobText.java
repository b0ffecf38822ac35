package io.puzzleq.files.read.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.input.BulkInputStream;
import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.TextSource;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.json.JsonSyntax;
import io.puzzleq.jobs.text.Utf8Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the text of one JSON job out of its file without parsing it, so that a malformed job affects no other. A parser
 * can't do that, because it stops at the first error. The text must stay the same in every release, because a batch's
 * hash covers it for a rejected job.
 */
final class JsonJobText extends BulkInputStream {
    /*
     * A job ends where its brackets balance. If they don't, it ends before the next line that looks like another job,
     * unless the parser finds that the job continues there. Stray text after the closing brace belongs to the job, and
     * makes it invalid. Comments and the indents of later lines are dropped, and any other space becomes a plain one.
     */

    private static final Pattern CONTINUATION_LINE = Pattern.compile("(?s)[\\]},:].*|\"[^\"]*\"\\h*:.*|.*[,\\[]\\h*");

    private final TextSource source;
    private final boolean inArray;
    private final int indent;
    private final long firstLine;
    private final boolean isObject;

    private byte[] text = new byte[256];
    private int length;
    /**
     * How much of the buffer has been read as a stream. Once streaming starts, the buffer no longer holds the job's
     * start.
     */
    private int streamed;

    private boolean tooLargeToBuffer;
    private int depth;
    private boolean inString;
    private boolean escaped;
    private boolean inInvalidText;
    private boolean severalLines;
    private boolean knownToBeValid;
    private boolean ended;
    private int lastToken;
    private long lastTokenOffset;
    private int pendingLineFeeds;

    /** The spaces that were consumed on the line after the job, where the next one starts. */
    int nextIndent;

    /** @param isGrid whether the job is a bare grid */
    JsonJobText(TextSource source, boolean inArray, int indent, boolean isGrid) throws IOException {
        this.source = source;
        this.inArray = inArray;
        this.indent = indent;
        firstLine = source.line;
        lastTokenOffset = source.offset();
        isObject = source.peek() == '{';
        inInvalidText = !isObject && !inArray && !isGrid;
    }

    /**
     * A fast path for JSON Lines, which matters because only one thread cuts jobs out: see JsonBenchmark. It reads an
     * object that fills one line, has no escapes, and has only printable ASCII between its strings. For anything else
     * it returns null and consumes nothing.
     */
    static byte @Nullable [] readIfOnePlainLine(TextSource source) {
        byte[] text = source.buffer;
        int start = source.position;
        int end = source.limit - 1;
        int depth = 0;
        for (int at = start; at < end && text[start] == '{'; at++) {
            byte c = text[at];
            if (c == '"') {
                at = Utf8Bytes.endOfPlainString(text, at + 1, end);
                if (text[at] != '"') {
                    return null;
                }
            } else if (c < ' ' || c == '/') {
                return null;
            } else if (c > 'Z') {
                depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
                if (depth == 0) {
                    source.position = text[at + 1] == '\n' ? at + 1 : start;
                    return source.position == start ? null : Arrays.copyOfRange(text, start, at + 1);
                }
            }
        }
        return null;
    }

    /**
     * Returns the whole text, or null if it is too large to keep and must be read as a stream.
     *
     * @param scratch the initial buffer
     */
    byte @Nullable [] collect(byte[] scratch) throws IOException {
        text = scratch;
        fill();
        while (!ended && length < JobLimits.MAX_RAW_JOB_BYTES) {
            text = Arrays.copyOf(text, 2 * length);
            fill();
        }
        tooLargeToBuffer = !ended;
        return tooLargeToBuffer ? null : Arrays.copyOf(text, length);
    }

    /** Returns the buffer, so that the next job can reuse it. */
    byte[] scratch() {
        return text;
    }

    @Override
    public int read(byte[] into, int start, int maxBytes) throws IOException {
        if (streamed == length) {
            streamed = 0;
            length = 0;
            fill();
        }
        int count = Math.min(maxBytes, length - streamed);
        System.arraycopy(text, streamed, into, start, count);
        streamed += count;
        return length == 0 ? TextSource.END : count;
    }

    private void fill() throws IOException {
        while (length < text.length && !ended) {
            if (pendingLineFeeds > 0) {
                pendingLineFeeds--;
                text[length++] = '\n';
                continue;
            }
            if (inString && !escaped) {
                int from = source.position;
                source.position = Utf8Bytes.endOfPlainString(
                        source.buffer, from, Math.min(source.limit, from + text.length - length));
                System.arraycopy(source.buffer, from, text, length, source.position - from);
                length += source.position - from;
            } else {
                copyPlainTokens();
            }
            if (length < text.length) {
                step();
            }
        }
    }

    /** Does what {@link #step} would for printable ASCII inside brackets, without its other checks for each byte. */
    private void copyPlainTokens() throws InputException {
        byte[] buffer = source.buffer;
        int end = Math.min(source.limit, source.position + text.length - length);
        int c = 0;
        while (source.position < end
                && depth > 0
                && !inString
                && buffer[source.position] >= ' '
                && buffer[source.position] != '/') {
            c = buffer[source.position++];
            text[length++] = (byte) c;
            if (c != ' ') {
                token(c);
            }
        }
        if (c == ' ') {
            source.checkSkipped(lastTokenOffset, firstLine, "blank space");
        }
    }

    private void step() throws IOException {
        int c = source.peek();
        if (c == TextSource.END || depth == 0 && endsBefore(c)) {
            ended = true;
        } else if (c == '\n') {
            endLine();
        } else if (inString) {
            inString = escaped || c != '"';
            escaped = !escaped && c == '\\';
            text[length++] = source.buffer[source.position++];
        } else if (c > ' ' && c < 128 && c != '/' || !skipSpace()) {
            text[length++] = source.buffer[source.position++];
            token(c);
        }
    }

    /**
     * Skips a comment or any Unicode space, because text that is pasted from a web page is indented with no-break
     * spaces.
     */
    private boolean skipSpace() throws IOException {
        int count = source.peek() == '/' && !inInvalidText ? source.commentLength() : source.spaceAt(0);
        if (count > 0) {
            long line = source.line;
            source.skip(count);
            pendingLineFeeds = (int) (source.line - line);
            text[length++] = ' ';
            source.checkSkipped(lastTokenOffset, firstLine, "blank space");
        }
        return count > 0;
    }

    /** Between jobs, only a comma, another job or the array's end may follow on the same line. */
    private boolean endsBefore(int next) throws IOException {
        return !inString
                && !inInvalidText
                && lastToken != 0
                && (next == '{' || next == ',' && (inArray || commaEndsJob()) || next == ']' && inArray);
    }

    /** If fields follow the comma, a stray brace closed the job early. */
    private boolean commaEndsJob() throws IOException {
        int at = 1;
        while (at < 3 && source.peek(at) == ' ') {
            at++;
        }
        return source.peek(at) != '"';
    }

    private void token(int c) {
        inInvalidText |= depth == 0 && lastToken != 0 && (isObject || !inArray);
        switch (c) {
            case '"' -> inString = true;
            case '{', '[' -> depth++;
            case '}', ']' -> depth = Math.max(0, depth - 1);
            default -> {}
        }
        lastToken = c;
        lastTokenOffset = source.offset();
    }

    private void endLine() throws IOException {
        boolean unclosedString = inString;
        inString = false;
        escaped = false;
        if (depth == 0 || inInvalidText) {
            // The next line is not read, because on a pipe it may be a long time coming.
            ended = true;
            return;
        }
        long line = source.line;
        long offset = source.offset();
        for (int count = source.spaceAt(0); count > 0; count = source.spaceAt(0)) {
            nextIndent = source.peek() == '\n' ? 0 : nextIndent + 1;
            source.skip(count);
            source.checkSkipped(offset, firstLine, "blank space");
        }
        int next = source.peek();
        ended = next == TextSource.END
                || !knownToBeValid
                        && looksLikeNextJob(next, unclosedString)
                        && (unclosedString || !continuesAsJson(next));
        if (!ended) {
            severalLines = true;
            pendingLineFeeds = (int) (source.line - line);
            nextIndent = 0;
        }
    }

    private boolean looksLikeNextJob(int next, boolean unclosedString) throws IOException {
        if (nextIndent > indent) {
            return false;
        }
        if (next == '{') {
            boolean objectMayFollow = lastToken == ':' || lastToken == '[' || lastToken == ',' && depth > 1;
            return !(severalLines && objectMayFollow && !unclosedString);
        }
        if (next == ']' && inArray && nextIndent < indent) {
            return true;
        }
        if (severalLines) {
            return false;
        }
        int lineLength = source.lineLength();
        return unclosedString
                || !CONTINUATION_LINE
                        .matcher(new String(source.buffer, source.position, lineLength, UTF_8))
                        .matches();
    }

    /**
     * Asks the parser whether the job continues on the next line. A job that is too large to check is assumed to
     * continue, unless an object follows inside an array. Such objects are jobs below a truncated line, because no
     * valid job has that many.
     */
    private boolean continuesAsJson(int next) throws IOException {
        boolean plausible = next != '{' || lastToken == ':';
        if (tooLargeToBuffer) {
            return plausible;
        }
        InputStream soFar = new SequenceInputStream(
                new ByteArrayInputStream(text, 0, length), new ByteArrayInputStream(new byte[] {'\n'}));
        JsonSyntax.Validity validity =
                JsonSyntax.check(new SequenceInputStream(soFar, source.stream(JobLimits.MAX_RAW_JOB_BYTES, false)));
        knownToBeValid = validity == JsonSyntax.Validity.VALID
                || validity == JsonSyntax.Validity.TRUNCATED
                        && plausible
                        && source.peek(JobLimits.MAX_RAW_JOB_BYTES) != TextSource.END;
        return knownToBeValid;
    }
}
