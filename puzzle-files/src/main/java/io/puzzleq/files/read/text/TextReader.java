package io.puzzleq.files.read.text;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.input.Source;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.options.InputNotes;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the boards of a text file into jobs, once the file has shown its kind. */
public final class TextReader implements JobReader {
    /** How much text may wait for a later board to show the kind. */
    private static final long UNDECIDED_LIMIT = 1 << 22;

    private final String file;
    private final Splitter splitter;
    private final ReadOptions options;
    private final Deque<TextBoard> waiting = new ArrayDeque<>();

    private long waitingSize;
    private @Nullable Kind kind;
    private boolean ended;
    private long boards;
    private @Nullable List<String> lastRows;

    private TextReader(String file, Splitter splitter, ReadOptions options) {
        this.file = file;
        this.splitter = splitter;
        this.options = options;
        kind = options.defaults().kind();
    }

    public static TextReader of(Source source, boolean uva, ReadOptions options) {
        return new TextReader(
                source.name, uva ? new UvaSplitter(source, options) : new BoardSplitter(source, options), options);
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        while (!ended && (waiting.isEmpty() || mustLookFurther())) {
            readBoard();
        }
        TextBoard board = waiting.poll();
        if (board == null) {
            return null;
        }
        waitingSize -= board.rawSize;
        lastRows = board.rawRows();
        return PendingJob.of(toEntry(board));
    }

    /** The last job's rows as they came, unless they were too many to keep. */
    @Nullable
    List<String> lastRows() {
        return lastRows;
    }

    private boolean mustLookFurther() {
        return kind == null && waitingSize < UNDECIDED_LIMIT || waiting.size() == 1 && isLoneRow(waiting.getFirst());
    }

    private void readBoard() throws IOException {
        TextBoard board = splitter.next();
        if (board == null) {
            ended = true;
            return;
        }
        TextBoard before = waiting.peekLast();
        if (before != null
                && isLoneRow(before)
                && isLoneRow(board)
                && board.name == null
                && before.problem == null
                && board.problem == null) {
            throw new InputException(
                    file + ":" + before.line + ": single rows with blank lines between them look like a"
                            + " double-spaced paste. Remove the blank lines, or give each one-row board a name or a header",
                    ReadOptions.ONE_BOARD.hint("to read them as one board"));
        }
        waiting.add(board);
        waitingSize += board.rawSize;
        if (kind == null) {
            kind = Kinds.firstMatching(board.looks(), Kind.Match.SURE);
        }
    }

    private static boolean isLoneRow(TextBoard board) {
        return board.rows == 1 && board.header == null && !board.standsAlone;
    }

    private ParsedJob toEntry(TextBoard board) throws InputException {
        boards++;
        JobId id = board.name == null ? JobId.ofPlace(file, boards) : new JobId(board.name, JobId.Form.STRING);
        if (board.problem != null) {
            return board.reject(new JobIdentity(id, null, kind), board.problem.at(file + ":" + board.problemLine));
        }
        Kind settled = kind == null ? likelyKind(board) : kind;
        if (board.padded) {
            options.notes()
                    .add(
                            InputNotes.Doubt.TRIMMED_SPACES,
                            file + ":" + board.line + ": short rows are filled up with spaces",
                            null);
        }
        try {
            Cells grid = options.built(board.draft, settled, () -> file + ":" + board.line);
            if (board.draft.symbols().isEmpty() && grid.sum() == 0) {
                throw new InvalidJobException(ErrorCode.BAD_GRID, "the board has nothing but holes");
            }
            Cells folded = board.header == null ? options.folded(grid, settled, () -> file + ":" + board.line) : grid;
            Size size = options.find(ReadOptions.SIZE);
            if (settled.hasLayers() && size != null && size.hasLayers() && !folded.hasLayers()) {
                throw new InvalidJobException(
                        ErrorCode.BAD_GRID,
                        "the board has several rows, so it is no flat volume of " + size
                                + "; without a size, a file's boards are layers");
            }
            return options.job(id, settled, folded);
        } catch (InvalidJobException e) {
            return board.reject(
                    new JobIdentity(id, null, settled),
                    e.error(options.syntax()).at(file + ":" + board.line));
        }
    }

    private Kind likelyKind(TextBoard board) throws InputException {
        Kind likely = Kinds.firstMatching(board.looks(), Kind.Match.LIKELY);
        if (likely == null) {
            throw new InputException(
                    file + ":" + board.line + ": this board doesn't show which puzzle it is", Kinds.NAME_A_KIND);
        }
        return likely;
    }

    @Override
    public ReadOptions options() {
        return options;
    }
}
