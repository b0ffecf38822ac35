package io.puzzleq.files.read.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.error.Diagnostic;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.InputWarnings;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.symbols.GridBuilder;
import io.puzzleq.jobs.symbols.TextRow;
import io.puzzleq.solver.Grid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One board of a text file, valid or not, before its kind is known. */
final class TextBoard {
    static final int UVA_ROWS = 10;

    final long line;
    final @Nullable String name;
    final TextLine.@Nullable Header header;
    final GridBuilder builder = new GridBuilder();

    /** Counts the lines that were added as rows, including invalid ones. */
    long rows;

    /** The number of cells in the first valid row, or 0. */
    int width;

    private @Nullable TextRow lastValidRow;

    /** Whether the board is known to be complete, because it is written on one line or in brackets. */
    boolean selfContained;

    boolean inUvaFormat;
    boolean padded;

    @Nullable
    JobError error;

    long errorLine;
    long rawSize;

    private final ReadOptions options;
    /** The original rows, for a dead letter. Null once they are too large to keep. */
    private @Nullable List<String> rawRows = new ArrayList<>();
    /** The rows that are not UTF-8, by index, with one character for each byte. */
    private final Map<Integer, String> undecodable = new HashMap<>();
    /**
     * If a space is a symbol, rows wait here until the widest is known, because editors trim spaces off the ends of
     * lines.
     */
    private @Nullable List<TextLine> unpadded;

    private int paddedWidth;

    private final PlainRows plainRows = new PlainRows(builder);

    TextBoard(long line, @Nullable String name, TextLine.@Nullable Header header, ReadOptions options) {
        this.line = line;
        this.name = name;
        this.header = header;
        this.options = options;
        unpadded = options.symbols().includeSpace() ? new ArrayList<>() : null;
        if (header != null) {
            try {
                JobLimits.checkShape(header.rows(), header.cols());
            } catch (InvalidJobException e) {
                fail(line, e.error(options.syntax()));
            }
        }
    }

    /** Whether a row like the last one can only be this board's next row. */
    boolean wantsPlainRow() {
        return error == null && unpadded == null && lastValidRow != null && rowsLeft() > 0;
    }

    private long rowsLeft() {
        return (header != null ? header.rows() : inUvaFormat ? UVA_ROWS : Long.MAX_VALUE) - rows;
    }

    /** See {@link PlainRows#add}. It adds no more rows than the header or the format promises. */
    int addPlainRows(byte[] text, int from, int lineBytes, int maxRows) {
        int added = plainRows.add(text, from, lineBytes, (int) Math.min(maxRows, rowsLeft()));
        rows += added;
        countRawSize(added, lineBytes - 1);
        return added;
    }

    /** Brings {@link #rawRows} and {@link #lastValidRow} up to date, which few boards need. */
    private void restorePlainRows() {
        lastValidRow = lastValidRow();
        plainRows.drainTo(rawRows);
    }

    @Nullable
    TextRow lastValidRow() {
        TextRow plain = plainRows.last();
        return plain == null ? lastValidRow : plain;
    }

    private void countRawSize(int lines, int characters) {
        rawSize += lines * (characters + 48L);
        if (rawSize > JobLimits.MAX_RAW_JOB_BYTES) {
            rawRows = null;
        }
    }

    void add(TextLine row) {
        restorePlainRows();
        keepRawRow(row);
        rows++;
        if (row.row().isValid()) {
            width = width == 0 ? row.row().cells() : width;
        }
        if (unpadded == null) {
            addCells(row, rows);
        } else {
            unpadded.add(row);
            if (!hasRawRows()) {
                padAndAddRows();
            }
        }
        lastValidRow = row.row().isValid() ? row.row() : lastValidRow;
    }

    private void keepRawRow(TextLine row) {
        countRawSize(1, row.text().length());
        if (rawRows == null) {
            return;
        }
        if (row.bytes() != null) {
            undecodable.put(rawRows.size(), new String(row.bytes(), ISO_8859_1));
        }
        rawRows.add(row.text());
    }

    /** Keeps the original bytes of a board whose rows were cut from one line. */
    void keepRawLine(TextLine sourceLine, char separator) {
        if (sourceLine.bytes() != null) {
            String[] pieces =
                    new String(sourceLine.bytes(), ISO_8859_1).strip().split(Pattern.quote(String.valueOf(separator)));
            IntStream.range(0, pieces.length).forEach(row -> undecodable.put(row, pieces[row]));
        }
    }

    private void padAndAddRows() {
        List<TextLine> waiting = Objects.requireNonNull(unpadded);
        unpadded = null;
        paddedWidth = header != null
                ? (int) Math.min(header.cols(), Grid.MAX_SIDE)
                : waiting.stream().mapToInt(row -> row.row().cells()).max().orElse(0);
        for (int i = 0; i < waiting.size(); i++) {
            addCells(waiting.get(i), i + 1);
        }
    }

    private void addCells(TextLine from, long rowNumber) {
        if (error != null) {
            return;
        }
        TextRow row = from.row();
        if (row.isValid() && row.cells() < paddedWidth) {
            padded = true;
            row = TextRow.of(row.symbols() + options.symbols().toDigits(" ").repeat(paddedWidth - row.cells()));
        }
        String message = shapeError(row, rowNumber);
        if (message != null) {
            fail(from.number(), message);
            return;
        }
        try {
            builder.addRow(row);
            if (row.symbols().charAt(0) == Cells.HOLE_SYMBOL && row.symbols().matches("_+")) {
                options.notes()
                        .add(
                                InputWarnings.Ambiguity.ROW_OF_HOLES,
                                "line " + from.number()
                                        + " is read as a row of holes; only a blank line or a title parts boards",
                                null);
            }
        } catch (InvalidJobException e) {
            JobError cause = e.error(options.syntax());
            boolean mayBeMeantAsAName =
                    header == null && (rowNumber == 1 || row.cells() == width) && from.looksLikeName(options.symbols());
            String nameAdvice = mayBeMeantAsAName
                    ? "; a name must be longer or shorter than the rows below it, and not begin with one"
                    : "";
            Kind kind = options.defaults().kind();
            boolean mayBeAState =
                    kind != null && kind.hasHolesAndStates() && cause.message().matches(".* is '[2-8]', .*");
            ParameterHint statesHint =
                    mayBeAState ? new ParameterHint("if it is a state", "states", List.of("N")) : null;
            fail(
                    from.number(),
                    new JobError(
                            cause.code(),
                            options.syntax().describe(new Diagnostic(cause.message() + nameAdvice, statesHint))));
        }
    }

    private @Nullable String shapeError(TextRow row, long rowNumber) {
        if (header != null && rowNumber > header.rows()) {
            return "the header on line " + line + " says " + header.rows() + " rows, and this is one more";
        }
        if (lastValidRow != null && row.isValid() && paddedWidth == 0) {
            int here = row.emptyCellBeside(lastValidRow);
            int above = lastValidRow.emptyCellBeside(row);
            if (here + above > 0) {
                return "row " + (here > 0 ? rowNumber : 1) + ", cell " + (here > 0 ? here : above) + " is empty";
            }
        }
        if (header != null && row.isValid() && row.cells() != header.cols()) {
            return "row " + rowNumber + " has " + (row.cells() == 1 ? "1 cell" : row.cells() + " cells")
                    + ", the header on line " + line + " says " + header.cols();
        }
        return null;
    }

    boolean lacksRows() {
        return header != null && rows < header.rows();
    }

    boolean hasRawRows() {
        return rawRows != null;
    }

    TextBoard close() {
        if (unpadded != null) {
            padAndAddRows();
        }
        if (header != null && lacksRows()) {
            fail(line, "the header says " + header.rows() + " rows, and " + rows + " follow");
        }
        return this;
    }

    void fail(long number, String message) {
        fail(number, new JobError(ErrorCode.BAD_GRID, message));
    }

    private void fail(long number, JobError cause) {
        if (error == null) {
            error = cause;
            errorLine = number;
        }
    }

    /** Custom symbols are left out, because they say nothing about the kind. */
    Kind.TextFeatures features() {
        boolean named = options.symbols().areCustom();
        return new Kind.TextFeatures(
                named || builder.rows() == 0 ? "" : builder.symbols(),
                !named && header != null && header.hasBoth(),
                inUvaFormat);
    }

    @Nullable
    List<String> rawRows() {
        restorePlainRows();
        return rawRows;
    }

    RejectedJob reject(JobIdentity identity, JobError cause) {
        // The board may be flat, so the size is not reported as ignored.
        options.notes().recordApplicable(ReadOptions.SIZE);
        List<String> kept = rawRows();
        if (kept == null) {
            return new RejectedJob(identity, cause, null);
        }
        JobEncoder encoder = new JobEncoder();
        byte[] legible = encoder.encodeRawGrid(
                new JobIdentity(name == null ? null : identity.id(), null, identity.kind()), kept);
        if (undecodable.isEmpty()) {
            return new RejectedJob(identity, cause, legible);
        }
        List<String> asBytes = IntStream.range(0, kept.size())
                .mapToObj(row ->
                        undecodable.getOrDefault(row, new String(kept.get(row).getBytes(UTF_8), ISO_8859_1)))
                .toList();
        String raw = new String(encoder.encodeRawGrid(new JobIdentity(null, null, identity.kind()), asBytes), UTF_8);
        return new RejectedJob(identity, cause, raw.getBytes(ISO_8859_1), legible);
    }
}
