package io.puzzleq.jobs.read;

import io.puzzleq.jobs.Row;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The text of one JSON job, cut out of its file without parsing it, so that a broken job spoils no other. */
final class JsonFrame {
    /* A job ends where its brackets balance. If they never do, it ends before the next line that must be another job:
     * one that opens an object no further right than this job did, unless this job is plainly laid out over several
     * lines and an object may come next. Junk after the closing brace belongs to the job, and breaks it. */

    private static final String CONTINUATIONS = "\"{}[],:";

    private final Chars chars;
    private final boolean inArray;
    private final int indent;
    private final long firstLine;
    private final boolean isObject;
    private int depth;
    private boolean inString;
    private boolean escaped;
    private boolean junk;
    private boolean severalLines;
    private boolean ended;
    private char lastToken;
    private long lastTokenOffset;
    private int owedLineFeeds;
    private char previous;

    /** The spaces that were consumed on the line after the job, where the next one starts. */
    int nextIndent;

    /** The first line with bytes that are not text, or 0. */
    long undecodableLine;

    JsonFrame(Chars chars, boolean inArray, int indent) throws IOException {
        this.chars = chars;
        this.inArray = inArray;
        this.indent = indent;
        firstLine = chars.line;
        lastTokenOffset = chars.offset();
        isObject = chars.peek() == '{';
        junk = !isObject && !inArray;
    }

    /**
     * A short cut for JSON Lines, since only one thread can cut jobs out: see the submit benchmark. It takes an object
     * that is all of a buffered line, in printable ASCII with no escapes, and leaves anything else to a frame.
     */
    static char @Nullable [] takeIfOnePlainLine(Chars chars) {
        char[] text = chars.buffer;
        int start = chars.position;
        int depth = 0;
        boolean inString = false;
        for (int at = start; at < chars.limit - 1 && text[start] == '{'; at++) {
            char c = text[at];
            if (c == '"') {
                inString = !inString;
            } else if (c < ' ' || c > 'Z') {
                if (c < ' ' || c > '~' || c == '\\') {
                    return null;
                }
                depth += inString ? 0 : c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
                if (depth == 0) {
                    chars.position = text[at + 1] == '\n' ? at + 1 : start;
                    return chars.position == start ? null : Arrays.copyOfRange(text, start, at + 1);
                }
            }
        }
        return null;
    }

    /** Fills the range, unless the job ends first. Returns how many characters it wrote. */
    int read(char[] into, int start, int end) throws IOException {
        int at = start;
        while (at < end && !ended) {
            if (owedLineFeeds > 0) {
                owedLineFeeds--;
                into[at++] = '\n';
                continue;
            }
            if (inString && !escaped) {
                at = copyPlainText(into, at, end);
            }
            if (at < end) {
                at = step(into, at);
            }
        }
        return at - start;
    }

    private int copyPlainText(char[] into, int start, int end) {
        char[] text = chars.buffer;
        int from = chars.position;
        int stop = Math.min(chars.limit, from + end - start);
        int to = from;
        while (to < stop
                && text[to] != '"'
                && text[to] != '\\'
                && text[to] != '\n'
                && text[to] < Character.MIN_SURROGATE) {
            to++;
        }
        System.arraycopy(text, from, into, start, to - from);
        chars.position = to;
        previous = to > from ? text[to - 1] : previous;
        return start + to - from;
    }

    private int step(char[] into, int at) throws IOException {
        int next = chars.peek();
        if (next == Chars.END || endsBefore(next)) {
            ended = true;
            return at;
        }
        if (next == '\n') {
            endLine();
            return at;
        }
        char c = (char) next;
        chars.position++;
        if (c == Row.UNDECODABLE && !Character.isHighSurrogate(previous) && undecodableLine == 0) {
            undecodableLine = chars.line;
        }
        previous = c;
        if (inString) {
            inString = escaped || c != '"';
            escaped = !escaped && c == '\\';
        } else if (Chars.isSpace(c)) {
            c = ' '; // text pasted from a web page is indented with no-break spaces
            chars.checkSkipped(lastTokenOffset, firstLine, "blank space");
        } else {
            token(c);
        }
        into[at] = c;
        return at + 1;
    }

    /** Between jobs, only a comma, another job or the array's end may follow on the same line. */
    private boolean endsBefore(int next) throws IOException {
        return depth == 0
                && !inString
                && !junk
                && lastToken != 0
                && (next == '{' || next == ',' && (inArray || commaEndsJob()) || next == ']' && inArray);
    }

    /** If fields follow the comma, a stray brace closed the job early. */
    private boolean commaEndsJob() throws IOException {
        String ahead = chars.lookAheadPastSpace(4).substring(1).replace(" ", "");
        return !ahead.startsWith("\"");
    }

    private void token(char c) {
        junk |= depth == 0 && lastToken != 0 && isObject;
        switch (c) {
            case '"' -> inString = true;
            case '{', '[' -> depth++;
            case '}', ']' -> depth = Math.max(0, depth - 1);
            default -> {}
        }
        lastToken = c;
        lastTokenOffset = chars.offset();
    }

    private void endLine() throws IOException {
        boolean brokenString = inString;
        inString = false;
        escaped = false;
        if (depth == 0 || junk) {
            ended = true; // without a look at the next line, which on a pipe may be long in coming
            return;
        }
        long line = chars.line;
        long offset = chars.offset();
        for (int c = chars.peek(); Chars.isSpace(c); c = chars.peek()) {
            nextIndent = c == '\n' ? 0 : nextIndent + 1;
            chars.skip();
            chars.checkSkipped(offset, firstLine, "blank space");
        }
        ended = startsAnother(chars.peek(), brokenString);
        if (!ended) {
            severalLines = true;
            owedLineFeeds = (int) (chars.line - line);
            nextIndent = 0;
        }
    }

    private boolean startsAnother(int next, boolean brokenString) {
        if (next == Chars.END) {
            return true;
        }
        if (nextIndent > indent) {
            return false;
        }
        if (next == '{') {
            boolean objectMayFollow = lastToken == ':' || lastToken == '[' || lastToken == ',' && depth > 1;
            return !(severalLines && objectMayFollow && !brokenString);
        }
        if (next == ']' && inArray && nextIndent < indent) {
            return true;
        }
        return !severalLines && (brokenString || CONTINUATIONS.indexOf(next) < 0);
    }
}
