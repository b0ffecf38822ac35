package io.puzzleq.files.read.text;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.input.TextSource;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.symbols.TextRow;
import io.puzzleq.jobs.text.Utf8Bytes;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a file of game ids, such as Flip's, with one level on each line. */
public final class GameIdReader implements JobReader {
    private static final int MAX_LINE_BYTES = 8_000_000;
    private static final int SNIFFED_BYTES = 4096;

    /** Lines above the first that matches this are titles. */
    private static final Pattern MAY_BE_AN_ID = Pattern.compile("\\p{XDigit}{16}|:\\p{XDigit}+\\W+\\p{XDigit}+$");

    private final TextSource source;
    private final Kind kind;
    private final ReadOptions options;
    private long jobs;

    private GameIdReader(TextSource source, Kind kind, ReadOptions options) {
        this.source = source;
        this.kind = kind;
        this.options = options;
    }

    /** Returns null unless the first lines contain a game id of some kind. */
    public static @Nullable JobReader of(TextSource source, ReadOptions options) throws IOException {
        if (options.symbols().areCustom()) {
            return null;
        }
        Kind named = options.defaults().kind();
        for (Kind kind : named == null ? Kinds.ALL : List.of(named)) {
            if (kind.containsGameId(source.lookAheadPastSpace(SNIFFED_BYTES))) {
                return new GameIdReader(source, kind, options);
            }
        }
        return null;
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        long since = source.offset();
        long sinceLine = source.line;
        while (source.peek() != TextSource.END) {
            String location = source.name + ":" + source.line;
            byte[] line = source.readLine(MAX_LINE_BYTES);
            String text = TextRow.trim(Utf8Bytes.toText(line));
            if (!text.isEmpty()
                    && !FileLineStream.FENCE.matcher(text).matches()
                    && (jobs > 0 || MAY_BE_AN_ID.matcher(text).find())) {
                JobIdentity identity = new JobIdentity(JobId.ofPosition(source.name, ++jobs), null, kind);
                return new PendingJob(2L * line.length, () -> parse(identity, text, line, location));
            }
            source.checkSkipped(since, sinceLine, "blank space");
        }
        return null;
    }

    private ParsedJob parse(JobIdentity identity, String text, byte[] line, String location) {
        try {
            Puzzle puzzle = kind.ofGameId(text, options.defaults().valuesFor(kind));
            options.recordJob(kind, puzzle.values(), false);
            return new Job(identity, puzzle);
        } catch (InvalidJobException e) {
            options.notes().recordKind(kind);
            return new RejectedJob(
                    identity,
                    e.error(options.syntax()).at(location),
                    line.length <= JobLimits.MAX_RAW_JOB_BYTES ? line : null);
        }
    }

    @Override
    public ReadOptions options() {
        return options;
    }
}
