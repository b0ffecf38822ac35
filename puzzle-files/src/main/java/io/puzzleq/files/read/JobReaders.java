package io.puzzleq.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.TextSource;
import io.puzzleq.files.read.array.ArrayFile;
import io.puzzleq.files.read.array.ArrayInput;
import io.puzzleq.files.read.array.ArrayJobReader;
import io.puzzleq.files.read.json.JsonJobReader;
import io.puzzleq.files.read.json.JsonPointerReader;
import io.puzzleq.files.read.text.GameIdReader;
import io.puzzleq.files.read.text.TextJobReader;
import io.puzzleq.files.read.text.TextVolumeReader;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.json.JsonSyntax;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.options.InputFormat;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Picks the reader for a stream of bytes. */
public final class JobReaders {
    /** The name of stdin and of an HTTP body. */
    public static final String UNNAMED = "-";

    private static final int SNIFFED_BYTES = 4096;

    /** Matches JSON jobs, even below lines that are not JSON. */
    private static final Pattern JSON_JOBS = Pattern.compile("(?m)(^|\\*/)\\h*\\[?\\{[\\s\\h]*\"");

    /** Matches the start of an array, but not a title such as [Level 1]. */
    private static final Pattern ARRAY = Pattern.compile("\\[[\\s\\h]*([\\[\\]{\"]|\\z)");

    private static final Pattern JSON_FLAT_BOARD = Pattern.compile("\\[\\s*\\w+\\s*,\\s*\\n");
    private static final Pattern ARRAY_IN_C = Pattern.compile("\\{[\\s{]*[01]\\h*[,}]");

    private JobReaders() {}

    /** The caller closes the stream. */
    public static JobReader open(String name, InputStream bytes, ReadOptions options) throws IOException {
        return open(name, bytes, null, options);
    }

    /** @param file the file on this machine that the user has named, if the bytes are its own */
    static JobReader open(String name, InputStream bytes, @Nullable Path file, ReadOptions options) throws IOException {
        return open(ArrayInput.of(name, bytes, file, roleOf(options), options));
    }

    /** Like {@link #open}, for a caller that has already handled gzip. */
    public static JobReader openUncompressed(String name, InputStream bytes, ReadOptions options) throws IOException {
        return open(new ArrayInput(name, new BufferedInputStream(bytes), null, false, roleOf(options), options));
    }

    /** Reads the slices, in the natural order of their names, as one volume. */
    public static JobReader openStack(String name, List<String> slices, SliceSource source, ReadOptions options)
            throws IOException {
        return new ArrayJobReader(name, new SliceStack(name, slices, source, options), options);
    }

    public static void checkMayStack(ReadOptions options) throws InputException {
        if (roleOf(options) != ArrayInput.Role.VOLUMES) {
            throw new InputException(
                    options.syntax().format(ReadOptions.STACK.name(), null) + " makes one volume",
                    Kinds.layeredKindHint(""));
        }
    }

    static ArrayInput.Role roleOf(ReadOptions options) {
        Kind kind = options.defaults().kind();
        return kind != null && kind.hasLayers() ? ArrayInput.Role.VOLUMES : ArrayInput.Role.BOARDS;
    }

    private static JobReader open(ArrayInput input) throws IOException {
        ArrayFormats.Opener opener = ArrayFormats.openerOf(input);
        if (opener == null) {
            return openText(input.name(), input.bytes(), input.options());
        }
        ArrayFile arrays = opener.open(input);
        try {
            return new ArrayJobReader(input.name(), arrays, input.options());
        } catch (InputException e) {
            arrays.close();
            throw e;
        }
    }

    private static JobReader openText(String name, InputStream in, ReadOptions options) throws IOException {
        Size size = options.find(ReadOptions.SIZE);
        if (size != null && !size.fitsInAJob()) {
            throw InputException.pastLimit(
                    name + ": " + size
                            + " is past the limit of 200,000,000 cells or 4,194,304 rows for text and JSON; save it as .npy or raw bytes");
        }
        InputFormat format = options.get(ReadOptions.FORMAT);
        TextSource source = new TextSource(name, asUtf8(in));
        if (format == InputFormat.AUTO) {
            format = textFormat(source, options);
            JobReader ids = format == InputFormat.TEXT ? GameIdReader.of(source, options) : null;
            if (ids != null) {
                return ids;
            }
        }
        if (format == InputFormat.JSON) {
            options.notes().recordApplicable(ReadOptions.GRID_FIELD);
            options.notes().recordApplicable(ReadOptions.JOBS_AT);
            String pointer = options.find(ReadOptions.JOBS_AT);
            return pointer == null
                    ? new JsonJobReader(source, options)
                    : new JsonPointerReader(source, pointer, options);
        }
        options.notes().recordApplicable(Kinds.FIELD);
        options.notes().recordApplicable(ReadOptions.SYMBOLS);
        TextJobReader boards = TextJobReader.of(source, format == InputFormat.UVA, options);
        Kind kind = options.defaults().kind();
        return kind != null && kind.hasLayers() ? new TextVolumeReader(name, boards, kind) : boards;
    }

    /** Drops a byte-order mark, and converts the UTF-16 that one announces. */
    public static InputStream asUtf8(InputStream in) throws IOException {
        BOMInputStream text = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        if (!text.hasBOM() || text.hasBOM(ByteOrderMark.UTF_8)) {
            return text;
        }
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(text, text.getBOMCharsetName()))
                .setCharset(UTF_8)
                .get();
    }

    private static InputFormat textFormat(TextSource source, ReadOptions options) throws IOException {
        if (options.symbols().includeSpace() && source.peek() == ' ') {
            // This is decided first, because looking ahead would skip a first row of spaces as a blank line.
            return InputFormat.TEXT;
        }
        if (source.lookAheadPastSpace(2).equals("{\"")) {
            // Two bytes decide the usual case, so that a slow pipe is not waited for.
            return InputFormat.JSON;
        }
        String start = source.lookAheadPastSpace(2);
        if (start.startsWith("{") && !start.contains("\0")) {
            return ARRAY_IN_C.matcher(source.lookAheadPastSpace(16)).lookingAt() ? InputFormat.TEXT : InputFormat.JSON;
        }
        start = source.lookAheadPastSpace(SNIFFED_BYTES);
        if (start.contains("\0")) {
            throw new InputException(
                    source.name + ": this is not UTF-8 text, or UTF-16 text with a byte-order mark",
                    new ParameterHint("if it is raw bytes", ReadOptions.FORMAT.name(), List.of("raw")));
        }
        if (JSON_JOBS.matcher(start).find() || options.find(ReadOptions.JOBS_AT) != null && start.contains("{")) {
            return InputFormat.JSON;
        }
        if (!ARRAY.matcher(start).lookingAt()) {
            return JSON_FLAT_BOARD.matcher(start).lookingAt() && options.find(ReadOptions.SIZE) != null
                    ? InputFormat.JSON
                    : InputFormat.TEXT;
        }
        // An array that is not valid JSON is text: NumPy prints no commas, and Python prints True or single quotes.
        String wholeTokens = start.replaceFirst("[^\\[\\],\\n]*\\z", "");
        boolean json = start.contains("{")
                || JsonSyntax.check(new ByteArrayInputStream(wholeTokens.getBytes(UTF_8)))
                        != JsonSyntax.Validity.MALFORMED;
        return json ? InputFormat.JSON : InputFormat.TEXT;
    }
}
