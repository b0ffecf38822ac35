package io.puzzleq.files.read.text;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.input.TextSource;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.options.InputWarnings;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the boards of a text file into jobs, once their kind is known. */
public final class TextJobReader implements JobReader {
    /** How much text may be buffered while waiting for a later board to show the kind. */
    private static final long MAX_BYTES_AWAITING_KIND = 1 << 22;

    private final String file;
    private final BoardSplitter splitter;
    private final ReadOptions options;
    private final Deque<TextBoard> waiting = new ArrayDeque<>();

    private long waitingSize;
    private @Nullable Kind kind;
    private boolean ended;
    private long boards;
    private @Nullable TextBoard lastBoard;

    private TextJobReader(String file, BoardSplitter splitter, ReadOptions options) {
        this.file = file;
        this.splitter = splitter;
        this.options = options;
        kind = options.defaults().kind();
    }

    public static TextJobReader of(TextSource source, boolean uva, ReadOptions options) {
        return new TextJobReader(
                source.name,
                uva ? new UvaBoardSplitter(source, options) : new HeuristicBoardSplitter(source, options),
                options);
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        while (!ended && (waiting.isEmpty() || mustReadAhead())) {
            readBoard();
        }
        TextBoard board = waiting.poll();
        if (board == null) {
            return null;
        }
        waitingSize -= board.rawSize;
        lastBoard = board.hasRawRows() ? board : null;
        return PendingJob.of(toJob(board));
    }

    /** Returns the last job's original rows, or null if they were too large to keep. */
    @Nullable
    List<String> lastRows() {
        return lastBoard == null ? null : lastBoard.rawRows();
    }

    private boolean mustReadAhead() {
        return kind == null && waitingSize < MAX_BYTES_AWAITING_KIND
                || waiting.size() == 1 && isLoneRow(waiting.getFirst());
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
                && before.error == null
                && board.error == null) {
            throw new InputException(
                    file + ":" + before.line + ": single rows with blank lines between them look like a"
                            + " double-spaced paste. Remove the blank lines, or give each one-row board a name or a header",
                    ReadOptions.ONE_BOARD.hint("to read them as one board"));
        }
        waiting.add(board);
        waitingSize += board.rawSize;
        if (kind == null) {
            kind = Kinds.firstMatching(board.features(), Kind.Match.SURE);
        }
    }

    private static boolean isLoneRow(TextBoard board) {
        return board.rows == 1 && board.header == null && !board.selfContained;
    }

    private ParsedJob toJob(TextBoard board) throws InputException {
        boards++;
        JobId id = board.name == null ? JobId.ofPosition(file, boards) : new JobId(board.name, JobId.Form.STRING);
        if (board.error != null) {
            return board.reject(new JobIdentity(id, null, kind), board.error.at(file + ":" + board.errorLine));
        }
        Kind boardKind = kind == null ? likelyKind(board) : kind;
        if (board.padded) {
            options.notes()
                    .add(
                            InputWarnings.Ambiguity.TRIMMED_SPACES,
                            file + ":" + board.line + ": short rows are filled up with spaces",
                            null);
        }
        try {
            Cells grid = options.buildCells(board.builder, boardKind, () -> file + ":" + board.line);
            if (grid.bits() == null
                    && grid.sum() == 0
                    && board.builder.symbols().isEmpty()) {
                throw new InvalidJobException(ErrorCode.BAD_GRID, "the board has nothing but holes");
            }
            Cells reshaped =
                    board.header == null ? options.reshapeIfFlat(grid, boardKind, () -> file + ":" + board.line) : grid;
            return options.job(id, boardKind, reshaped);
        } catch (InvalidJobException e) {
            return board.reject(
                    new JobIdentity(id, null, boardKind),
                    e.error(options.syntax()).at(file + ":" + board.line));
        }
    }

    private Kind likelyKind(TextBoard board) throws InputException {
        Kind likely = Kinds.firstMatching(board.features(), Kind.Match.LIKELY);
        if (likely == null) {
            throw new InputException(
                    file + ":" + board.line + ": this board doesn't show which puzzle it is", Kinds.KIND_HINT);
        }
        return likely;
    }

    @Override
    public ReadOptions options() {
        return options;
    }
}
