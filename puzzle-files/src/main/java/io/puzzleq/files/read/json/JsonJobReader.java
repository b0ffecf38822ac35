package io.puzzleq.files.read.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.input.TextSource;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.SourceLocation;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines, arrays of jobs, pretty-printed objects and bare grids, in any mix. */
public final class JsonJobReader implements JobReader {
    private static final Pattern GRID = Pattern.compile("\\[[\\s\\h]*[\\[\"]");
    private static final Pattern GRIDS = Pattern.compile("\\[[\\s\\h]*\\[[\\s\\h]*(\\[|\"[^\"]{2,}\")");
    private static final Pattern VOLUMES = Pattern.compile("\\[[\\s\\h]*" + GRIDS);
    private static final Pattern FIRST_ROW = Pattern.compile("\\[[\\s\\h]*\\[([^\\[\\]]*)]");

    private final TextSource source;
    private final ReadOptions options;
    private final JobDecoder decoder;
    private byte[] scratch = new byte[1024];
    private int indent;

    /** The line on which the open array of jobs began, or 0. */
    private long arrayLine;

    private boolean atGrid;
    private @Nullable JsonJobText unfinished;
    private long jobLine;
    private long jobs;

    private record FileLocation(String file, long line, long number) implements SourceLocation {
        @Override
        public String ofLine(int offset) {
            return file + ":" + (line + offset);
        }

        @Override
        public @Nullable JobId id(boolean bareGrid) {
            return bareGrid ? JobId.ofPosition(file, number) : null;
        }
    }

    public JsonJobReader(TextSource source, ReadOptions options) {
        this.source = source;
        this.options = options;
        decoder = new JobDecoder(options);
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        skipRestOfRejectedJob();
        if (!skipToJob()) {
            return arrayLine == 0 ? null : unclosedArray();
        }
        jobLine = source.line;
        SourceLocation location = new FileLocation(source.name, jobLine, ++jobs);
        byte[] wholeLine = arrayLine == 0 ? JsonJobText.readIfOnePlainLine(source) : null;
        if (wholeLine != null) {
            indent = 0;
            return pending(wholeLine, location);
        }
        JsonJobText jobText = new JsonJobText(source, arrayLine != 0, indent, atGrid);
        byte[] job = jobText.collect(scratch);
        scratch = jobText.scratch();
        if (job == null) {
            unfinished = jobText;
            return PendingJob.of(decodeStreaming(jobText, location));
        }
        indent = jobText.nextIndent;
        if (source.position == source.limit
                && arrayLine != 0
                && source.peek() == TextSource.END
                && job[job.length - 1] != '}') {
            // The file ends inside this job. The job's own error says so, and the unclosed array gets no second one.
            arrayLine = 0;
        }
        return pending(job, location);
    }

    private PendingJob pending(byte[] job, SourceLocation location) {
        return new PendingJob(job.length + 128L, () -> decoder.decode(job, location));
    }

    private ParsedJob decodeStreaming(JsonJobText jobText, SourceLocation location) throws IOException {
        try {
            return decoder.decode(new InputStreamReader(jobText, UTF_8.newDecoder()), location);
        } catch (CharacterCodingException e) {
            return new RejectedJob(JobIdentity.UNKNOWN, JobDecoder.notUtf8(location.ofLine(0)), null);
        }
    }

    /** The skipping is left to the next call of {@link #next}, so that the rejection itself is reported at once. */
    private void skipRestOfRejectedJob() throws IOException {
        JsonJobText jobText = unfinished;
        if (jobText != null) {
            unfinished = null;
            long start = source.offset();
            byte[] ignored = new byte[1 << 16];
            while (jobText.read(ignored, 0, ignored.length) > 0) {
                source.checkSkipped(start, jobLine, "a refused job");
            }
            indent = jobText.nextIndent;
        }
    }

    private boolean skipToJob() throws IOException {
        long start = source.offset();
        long line = source.line;
        atGrid = false;
        for (int c = source.peek(); c != TextSource.END; c = source.peek()) {
            int count = 1;
            if (c == '[' && arrayLine == 0 && opensArrayOfJobs()) {
                arrayLine = source.line;
            } else if (c == ']' && arrayLine != 0) {
                arrayLine = 0;
            } else if (c != ',' && c != '\n') {
                count = c == '{' ? 0 : Math.max(source.spaceAt(0), commentOrFenceLength());
            }
            if (count == 0) {
                return true;
            }
            indent = c == '\n' ? 0 : indent + 1;
            source.skip(count);
            source.checkSkipped(start, line, "blank space");
        }
        return false;
    }

    /**
     * Returns the length of a comment or a code fence here, or 0. A # starts a comment only before a space, because a
     * row may start with one.
     */
    private int commentOrFenceLength() throws IOException {
        boolean toLineEnd = source.peek() == '#' && source.peek(1) == ' '
                || source.peek() == '`' && source.peek(1) == '`' && source.peek(2) == '`';
        return toLineEnd ? source.lineLength() : source.commentLength();
    }

    /**
     * An array of jobs has an object or a line end after its bracket. In JSON Lines, a line such as [1,2] is one
     * invalid job.
     */
    private boolean opensArrayOfJobs() throws IOException {
        Size size = options.find(ReadOptions.SIZE);
        String text = source.lookAheadPastSpace(size == null ? 256 : 1 << 16);
        if (GRID.matcher(text).lookingAt() && !text.contains("{")
                || GRIDS.matcher(text).lookingAt()) {
            Matcher row = FIRST_ROW.matcher(text);
            boolean flatBoards = size != null
                    && size.rows() > 1
                    && row.lookingAt()
                    && row.group(1).split(",").length == size.cells();
            Kind kind = options.defaults().kind();
            atGrid = !flatBoards
                    && !(kind != null && kind.hasLayers() ? VOLUMES : GRIDS)
                            .matcher(text)
                            .lookingAt();
            return !atGrid;
        }
        String ahead = text.substring(1).replaceFirst("^\\h+", "");
        atGrid = size != null && ahead.stripLeading().matches("(?s)[01tf].*");
        return !atGrid
                && (ahead.isEmpty()
                        || "{]\n/".indexOf(ahead.charAt(0)) >= 0
                        || jobLine == 0 && ahead.contains("{") && !ahead.contains("\n{"));
    }

    private PendingJob unclosedArray() {
        JobError error =
                new JobError(ErrorCode.BAD_JSON, "the array that opens here is never closed, so jobs may be missing");
        String location = source.name + ":" + arrayLine;
        arrayLine = 0;
        return PendingJob.of(new RejectedJob(JobIdentity.UNKNOWN, error.at(location), null));
    }

    @Override
    public ReadOptions options() {
        return options;
    }
}
