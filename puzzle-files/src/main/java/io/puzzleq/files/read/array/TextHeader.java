package io.puzzleq.files.read.array;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.input.Gzip;
import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.options.ValueType;
import io.puzzleq.jobs.text.UserText;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The named fields of a MetaImage or NRRD header, and the way from them to the values. */
final class TextHeader {
    private static final int MAX_HEADER_BYTES = 1 << 20;

    enum Encoding {
        RAW,
        TEXT,
        GZIP,
        ZLIB
    }

    /**
     * @param file the name of the file that has the values, or null if they follow the header
     * @param skippedBytes those before the values, or -1 if the values end the file. With gzip, they count after unpacking
     */
    record Placement(@Nullable String file, Encoding encoding, long skippedLines, long skippedBytes) {}

    private final ArrayInput input;
    private final Map<String, String> fields = new HashMap<>();
    private long bytesRead;

    TextHeader(ArrayInput input) {
        this.input = input;
    }

    /** Returns the line with no space at its ends, or null at the end of the file. */
    @Nullable
    String readLine() throws IOException {
        return readLine(input.bytes());
    }

    private @Nullable String readLine(InputStream from) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next = from.read();
        for (; next >= 0 && next != '\n'; next = from.read()) {
            line.write(next);
            if (bytesRead + line.size() > MAX_HEADER_BYTES) {
                break;
            }
        }
        bytesRead += line.size() + (next < 0 ? 0 : 1);
        if (bytesRead > MAX_HEADER_BYTES) {
            throw InputException.pastLimit(input.name() + ": the header is past the limit of 1 MiB");
        }
        return next < 0 && line.size() == 0
                ? null
                : line.toString(UTF_8).replace("\uFEFF", "").strip();
    }

    /** Names are compared without their case and their spaces. */
    void put(String name, String value) {
        fields.put(key(name), value.strip());
    }

    private static String key(String name) {
        return name.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
    }

    @Nullable
    String find(String name) {
        return fields.get(key(name));
    }

    String get(String name) throws InputException {
        String value = find(name);
        if (value == null) {
            throw new InputException(input.name() + ": the header has no " + name);
        }
        return value;
    }

    /** Returns 0 if the field is absent. */
    long number(String name, long min) throws InputException {
        String value = Objects.requireNonNullElse(find(name), "0");
        if (!value.matches("-?\\d{1,18}") || Long.parseLong(value) < min) {
            throw unsupported(name);
        }
        return Long.parseLong(value);
    }

    /** Both formats list the sides from the columns outwards. Returns them the other way round. */
    List<Long> shape(String countField, String sidesField) throws InputException {
        List<Long> shape = new ArrayList<>();
        for (String side : get(sidesField).split("\\s+")) {
            if (!side.matches("\\d{1,18}")) {
                throw unsupported(sidesField);
            }
            shape.add(0, Long.valueOf(side));
        }
        if (!get(countField).equals(Integer.toString(shape.size()))) {
            throw new InputException(
                    input.name() + ": the header's " + countField + " and " + sidesField + " disagree");
        }
        while (shape.size() > 3 && shape.contains(1L)) {
            shape.remove(Long.valueOf(1));
        }
        if (shape.size() < 2 || shape.size() > 3) {
            throw new InputException(input.name() + ": a scan must have 2 or 3 axes, and this one has " + shape.size()
                    + "; save each channel or time as its own file");
        }
        return shape;
    }

    InputException unsupported(String name) {
        return new InputException(input.name() + ": puzzleq can't read a file whose " + name + " is "
                + UserText.quote(String.valueOf(find(name))));
    }

    RawFile open(List<Long> shape, ValueType type, Placement placement) throws IOException {
        Path apart = placement.file == null ? null : dataFile(placement.file);
        InputStream owned =
                apart == null ? InputStream.nullInputStream() : new BufferedInputStream(Files.newInputStream(apart));
        try {
            InputStream bytes = apart == null ? input.bytes() : owned;
            long length = apart == null ? input.length() : Files.size(apart);
            bytesRead = apart == null ? bytesRead : 0;
            for (long line = 0; line < placement.skippedLines; line++) {
                if (readLine(bytes) == null) {
                    throw new EOFException();
                }
            }
            String name = apart == null
                    ? input.name()
                    : input.name() + ": " + UserText.escape(String.valueOf(placement.file));
            return new RawFile(
                    input,
                    data(name, bytes, length < 0 ? -1 : length - bytesRead, shape, type, placement),
                    shape,
                    owned);
        } catch (IOException | RuntimeException e) {
            owned.close();
            throw e;
        }
    }

    private static RawFile.Data data(
            String name, InputStream stored, long storedLength, List<Long> shape, ValueType type, Placement placement)
            throws IOException {
        InputStream bytes = placement.encoding == Encoding.GZIP ? Gzip.unpackIfNeeded(stored) : stored;
        long length = placement.encoding == Encoding.RAW ? storedLength : -1;
        if (placement.skippedBytes < 0 && length < 0) {
            throw new InputException(
                    name
                            + ": the header places the values at the end of the file, which needs a file on disk that is not compressed");
        }
        double wanted = shape.stream().mapToDouble(Long::doubleValue).reduce(type.bytes(), (a, b) -> a * b);
        long skipped = placement.skippedBytes < 0 ? (long) Math.max(0, length - wanted) : placement.skippedBytes;
        IOUtils.skipFully(bytes, skipped);
        return switch (placement.encoding) {
            case TEXT -> {
                ValueType parsed = type.letter() == 'f' ? type : ValueType.FLOAT64;
                yield new RawFile.Data(name, new TextValues(name, bytes, parsed), -1, parsed, true);
            }
            case ZLIB -> new RawFile.Data(name, new InflaterInputStream(bytes), -1, type, false);
            case RAW, GZIP -> new RawFile.Data(name, bytes, length < 0 ? -1 : length - skipped, type, false);
        };
    }

    /** Only a header that the user has named on their own machine may lead to another file. */
    private Path dataFile(String name) throws InputException {
        Path header = input.file();
        if (header == null) {
            throw new InputException(input.name()
                    + ": this header has its values in another file, which is not opened for an upload or for stdin;"
                    + " save the scan as one file, such as .mha or .nrrd, or send the raw file with its size");
        }
        if (name.matches("LIST(\\s.*)?|.*%\\d*d.*")) {
            throw new InputException(
                    input.name()
                            + ": this header lists a file for each slice; name their folder instead, with the size of one slice");
        }
        if (name.contains("\0") || !Files.isRegularFile(header.resolveSibling(name))) {
            throw new InputException(
                    input.name() + ": its values are in " + UserText.quote(name) + ", and there is no such file");
        }
        return header.resolveSibling(name);
    }
}
