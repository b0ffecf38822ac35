package io.puzzleq.files.read.array;

import static java.util.Objects.requireNonNullElse;

import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.options.ValueType;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads values that have no structure but their shape, and checks that there are exactly as many as the shape takes. */
public final class RawFile implements ArrayFile {
    /** Counting the surplus of a stream stops here, because it may be endless. */
    private static final long MAX_COUNTED_SURPLUS = 1L << 30;

    /**
     * @param length the number of bytes, or -1 if it is not known yet
     * @param isText whether the bytes are numbers that were parsed from text
     */
    record Data(String name, InputStream bytes, long length, ValueType type, boolean isText) {}

    private final ArrayInput input;
    private final Data data;
    private final List<Long> shape;
    private final Closeable owned;
    private final ValueStream values;
    private final long pages;
    private final List<Long> sides;
    private long nextPage;

    /** @param owned is closed with this file */
    RawFile(ArrayInput input, Data data, List<Long> shape, Closeable owned) {
        this.input = input;
        this.data = data;
        this.shape = shape;
        this.owned = owned;
        values = new ValueStream(data.bytes, data.type);
        pages = shape.size() == 3 ? shape.get(0) : 1;
        sides = input.sidesOfEach(input.name(), pages, shape.get(shape.size() - 2), shape.get(shape.size() - 1));
    }

    /** Takes the shape and the type from the flags, and never from the file's name. */
    public static RawFile of(ArrayInput input) throws IOException {
        ReadOptions options = input.options();
        Size size = options.find(ReadOptions.SIZE);
        if (size == null) {
            String length = input.length() < 0 ? "" : String.format(Locale.ROOT, "%,d ", input.length());
            throw new InputException(
                    input.name() + ": these " + length
                            + "bytes are not UTF-8 text, or UTF-16 text with a byte-order mark, and have no header that puzzleq knows",
                    new ParameterHint(
                            "if they are raw values",
                            ReadOptions.SIZE.name(),
                            List.of(input.isLayered() ? "LxRxC" : "RxC")));
        }
        options.notes().recordApplicable(ReadOptions.SIZE);
        options.notes().recordApplicable(ReadOptions.DTYPE);
        ValueType type = requireNonNullElse(options.find(ReadOptions.DTYPE), ValueType.UINT8);
        return new RawFile(
                input, new Data(input.name(), input.bytes(), input.length(), type, false), size.sides(), () -> {});
    }

    @Override
    public @Nullable StoredArray next() throws IOException {
        if (nextPage == 0 && !mayHaveRightLength()) {
            throw wrongLength(data.length, false);
        }
        long first = nextPage;
        if (first > 0) {
            readUpTo(first, null);
        }
        if (first >= pages && first > 0) {
            return null;
        }
        nextPage = Math.max(1, input.isLayered() ? pages : first + 1);
        String location = input.isLayered() || pages == 1 ? input.name() : input.name() + ": board " + nextPage;
        return new StoredArray(input.name(), location, pages == 0 ? shape : sides, first > 0, (layer, sink) -> {
            readUpTo(first + layer + 1, sink);
            return ValueSink.Layout.inReadingOrder(shape.get(shape.size() - 1).intValue());
        });
    }

    /** The length of a stream is known only at its end. */
    public boolean mayHaveRightLength() {
        return data.length < 0 || BigInteger.valueOf(data.length).equals(expectedBytes());
    }

    /** The last page is not given out before the stream has been seen to end there. */
    private void readUpTo(long endPage, @Nullable ValueSink sink) throws IOException {
        long pageCells = shape.get(shape.size() - 2) * shape.get(shape.size() - 1);
        try {
            if (sink == null) {
                values.skipTo(endPage * pageCells);
            } else {
                values.read((int) pageCells, sink);
            }
        } catch (EOFException e) {
            throw wrongLength(values.bytesRead(), false);
        }
        long surplus = endPage == pages ? IOUtils.skip(data.bytes, MAX_COUNTED_SURPLUS) : 0;
        if (surplus > 0) {
            throw wrongLength(values.bytesRead() + surplus, surplus == MAX_COUNTED_SURPLUS);
        }
    }

    private BigInteger expectedBytes() {
        return shape.stream()
                .map(BigInteger::valueOf)
                .reduce(BigInteger.valueOf(data.type.bytes()), BigInteger::multiply);
    }

    private InputException wrongLength(long length, boolean orMore) {
        int unit = data.isText ? data.type.bytes() : 1;
        String message = String.format(
                Locale.ROOT,
                "%s: %s%s takes %,d %s, and the file has %,d%s",
                data.name,
                shape.stream().map(String::valueOf).collect(Collectors.joining("x")),
                data.isText ? "" : " of " + data.type,
                expectedBytes().divide(BigInteger.valueOf(unit)),
                data.isText ? "values" : "bytes",
                length / unit,
                orMore ? " or more" : "");
        boolean isFromFlags = data.bytes == input.bytes() && input.options().find(ReadOptions.SIZE) != null;
        return new InputException(
                message,
                isFromFlags ? ReadOptions.DTYPE.hint("check the size, or if its values are of another type") : null);
    }

    @Override
    public void close() throws IOException {
        owned.close();
    }
}
