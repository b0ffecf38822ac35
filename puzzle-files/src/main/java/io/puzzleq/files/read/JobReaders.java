package io.puzzleq.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.TextSource;
import io.puzzleq.files.read.array.ImageFileReader;
import io.puzzleq.files.read.array.NpyHeader;
import io.puzzleq.files.read.array.NpyReader;
import io.puzzleq.files.read.json.JsonJobReader;
import io.puzzleq.files.read.json.JsonPointerReader;
import io.puzzleq.files.read.text.GameIdReader;
import io.puzzleq.files.read.text.TextJobReader;
import io.puzzleq.files.read.text.TextVolumeReader;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.json.JsonSyntax;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.options.InputFormat;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Picks the reader for a stream of bytes. */
public final class JobReaders {
    /** The name of stdin and of an HTTP body. */
    public static final String UNNAMED = "-";

    private static final String GZIP_MAGIC = "\u001F\u008B";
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
        return openUncompressed(name, gunzipIfNeeded(bytes), options);
    }

    /** Like {@link #open}, for a caller that has already handled gzip. */
    public static JobReader openUncompressed(String name, InputStream bytes, ReadOptions options) throws IOException {
        InputStream in = new BufferedInputStream(bytes);
        InputFormat format = options.get(ReadOptions.FORMAT);
        if (format == InputFormat.AUTO) {
            format = binaryFormat(in);
        }
        if (format == InputFormat.NPY || format == InputFormat.IMAGE) {
            options.notes().recordApplicable(Kinds.FIELD);
            options.notes().recordApplicable(ReadOptions.THRESHOLD);
            Kind kind = options.defaults().kind();
            if (kind == null) {
                String what = format == InputFormat.NPY ? "a .npy file" : "an image";
                throw new InputException(name + ": " + what + " doesn't show which puzzle it is", Kinds.KIND_HINT);
            }
            if (options.symbols().states() > 2) {
                throw new InputException(
                        name
                                + ": a .npy file or an image is read as two values, so give boards with more states as text or JSON");
            }
            return format == InputFormat.NPY
                    ? new NpyReader(name, in, kind, options)
                    : new ImageFileReader(name, in, kind, options);
        }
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
        Size size = options.find(ReadOptions.SIZE);
        boolean areLayers = kind != null && kind.hasLayers() && (size == null || !size.hasLayers());
        return areLayers ? new TextVolumeReader(name, boards, requireNonNull(kind)) : boards;
    }

    /** Returns the stream's content, which is decompressed if it is gzip. */
    public static InputStream gunzipIfNeeded(InputStream bytes) throws IOException {
        InputStream in = new BufferedInputStream(bytes);
        if (!startsWith(in, GZIP_MAGIC)) {
            return in;
        }
        // Java 17 silently ends a gzip stream after any member, unless more bytes seem to be available.
        InputStream alwaysAvailable = new FilterInputStream(in) {
            @Override
            public int available() {
                return 1;
            }
        };
        return new GZIPInputStream(alwaysAvailable, 1 << 16);
    }

    private static InputFormat binaryFormat(InputStream in) throws IOException {
        for (String magic : ImageFileReader.MAGICS) {
            if (startsWith(in, magic)) {
                return InputFormat.IMAGE;
            }
        }
        return startsWith(in, NpyHeader.MAGIC) ? InputFormat.NPY : InputFormat.AUTO;
    }

    /**
     * In the magic string, ? matches any byte. Reading stops at the first mismatch, so that it doesn't wait on a pipe.
     */
    private static boolean startsWith(InputStream in, String magic) throws IOException {
        in.mark(magic.length());
        int matched = 0;
        while (matched < magic.length() && (in.read() == magic.charAt(matched) || magic.charAt(matched) == '?')) {
            matched++;
        }
        in.reset();
        return matched == magic.length();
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
            throw new InputException(source.name
                    + ": this is not UTF-8 text, UTF-16 text with a byte-order mark, .npy, PNG, TIFF, BMP or GIF."
                    + " Save a spreadsheet as CSV, and unzip a .zip or .npz");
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
