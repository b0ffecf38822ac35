package io.puzzleq.jobs.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.jobs.Entry;
import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Identity;
import io.puzzleq.jobs.Limits;
import io.puzzleq.jobs.Problem;
import io.puzzleq.jobs.Rejected;
import io.puzzleq.jobs.Row;
import io.puzzleq.jobs.json.JobDecoder;
import java.io.CharArrayReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** JSON Lines, arrays of jobs, and pretty-printed objects, in any mix. */
final class JsonReader implements JobReader {
    private final Chars chars;
    private final JobDecoder decoder;
    private char[] text = new char[1024];
    private int indent;

    /** The line on which the open array of jobs began, or 0. */
    private long arrayLine;

    private @Nullable JsonFrame unfinished;
    private long jobLine;

    JsonReader(Chars chars, JobDecoder decoder) {
        this.chars = chars;
        this.decoder = decoder;
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        skipRestOfRefusedJob();
        if (!skipToJob()) {
            return arrayLine == 0 ? null : unclosedArray();
        }
        long line = chars.line;
        jobLine = line;
        JobDecoder.Place place = offset -> chars.name + ":" + (line + offset);
        char[] wholeLine = arrayLine == 0 ? JsonFrame.takeIfOnePlainLine(chars) : null;
        if (wholeLine != null) {
            indent = 0;
            return new PendingJob(2L * wholeLine.length + 64, () -> decoder.decode(wholeLine, place));
        }
        JsonFrame frame = new JsonFrame(chars, arrayLine != 0, indent);
        int length = frame.read(text, 0, text.length);
        while (length == text.length && length < Limits.KEPT_CHARACTERS) {
            text = Arrays.copyOf(text, 2 * length);
            length += frame.read(text, length, text.length);
        }
        if (length == text.length) {
            unfinished = frame;
            return PendingJob.of(checkBytes(decoder.decode(whole(frame), place), frame, null));
        }
        indent = frame.nextIndent;
        if (chars.position == chars.limit && arrayLine != 0 && chars.peek() == Chars.END && text[length - 1] != '}') {
            arrayLine = 0; // the file was cut inside this job, and one result says so
        }
        char[] job = Arrays.copyOf(text, length);
        return new PendingJob(2L * length + 64, () -> checkBytes(decoder.decode(job, place), frame, job));
    }

    private Entry checkBytes(Entry entry, JsonFrame frame, char @Nullable [] job) {
        if (frame.undecodableLine == 0) {
            return entry;
        }
        Problem problem = new Problem(ErrorCode.BAD_JSON, "the line has " + Row.NOT_UTF_8)
                .at(chars.name + ":" + frame.undecodableLine);
        return new Rejected(entry.identity(), problem, job == null ? null : new String(job).getBytes(UTF_8));
    }

    /** What has been buffered, and then the rest of the frame. */
    private Reader whole(JsonFrame frame) {
        return new CharArrayReader(text) {
            @Override
            public int read(char[] into, int start, int length) throws IOException {
                int count =
                        pos < this.count ? super.read(into, start, length) : frame.read(into, start, start + length);
                return count == 0 ? -1 : count;
            }
        };
    }

    /** This waits for the next call, so that the refusal itself is quick. */
    private void skipRestOfRefusedJob() throws IOException {
        JsonFrame frame = unfinished;
        if (frame != null) {
            unfinished = null;
            long start = chars.offset();
            while (frame.read(text, 0, 1 << 16) > 0) {
                chars.checkSkipped(start, jobLine, "a refused job");
            }
            indent = frame.nextIndent;
        }
    }

    private boolean skipToJob() throws IOException {
        long start = chars.offset();
        long line = chars.line;
        for (int c = chars.peek(); c != Chars.END; c = chars.peek()) {
            if (c == '[' && arrayLine == 0 && opensArrayOfJobs()) {
                arrayLine = chars.line;
            } else if (c == ']' && arrayLine != 0) {
                arrayLine = 0;
            } else if (c != ',' && !Chars.isSpace(c)) {
                return true;
            }
            indent = c == '\n' ? 0 : indent + 1;
            chars.skip();
            chars.checkSkipped(start, line, "blank space");
        }
        return false;
    }

    /** In JSON Lines, a line such as [1,2] is one broken job. An array of jobs has an object or a line end next. */
    private boolean opensArrayOfJobs() throws IOException {
        String ahead = chars.lookAheadPastSpace(256).substring(1).replaceFirst("^\\h+", "");
        return ahead.isEmpty()
                || "{]\n".indexOf(ahead.charAt(0)) >= 0
                || jobLine == 0 && ahead.contains("{") && !ahead.contains("\n{");
    }

    private PendingJob unclosedArray() {
        Problem problem =
                new Problem(ErrorCode.BAD_JSON, "the array that opens here is never closed, so jobs may be missing");
        String place = chars.name + ":" + arrayLine;
        arrayLine = 0;
        return PendingJob.of(new Rejected(Identity.UNKNOWN, problem.at(place), null));
    }
}
