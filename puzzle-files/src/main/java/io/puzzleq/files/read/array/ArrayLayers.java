package io.puzzleq.files.read.array;

import io.puzzleq.files.order.TemporaryFile;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.cells.StreamedVolume;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterSyntax;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a stored array, which are decoded as they are asked for. A file is read only once, so later passes read a copy of
 * the cells in a temporary file.
 */
final class ArrayLayers implements StreamedVolume {
    private final StoredArray array;
    private final Size size;
    private final Binarizer binarizer;
    private final ParameterSyntax syntax;
    private boolean keepsCopy;
    private @Nullable TemporaryFile copy;
    private int layersDecoded;
    private boolean isDecoding;
    private @Nullable IOException failure;

    ArrayLayers(StoredArray array, Size size, Binarizer binarizer, ParameterSyntax syntax) {
        this.array = array;
        this.size = size;
        this.binarizer = binarizer;
        this.syntax = syntax;
    }

    @Override
    public int layers() {
        return Math.max(1, size.layers());
    }

    @Override
    public int rows() {
        return size.rows();
    }

    @Override
    public int cols() {
        return size.cols();
    }

    @Override
    public void keepForLaterPasses() {
        keepsCopy = true;
    }

    /** An error has its place and its hint in its message, because the solver that passes it on knows neither. */
    @Override
    public void read(int layer, long[] words, int offset) {
        if (isDecoding || layer < layersDecoded && copy == null) {
            // A job is started again only after it has run out of memory, and its first layers are gone by now.
            throw new OutOfMemoryError();
        }
        int length = size.rows() * ((size.cols() + Long.SIZE - 1) / Long.SIZE);
        try {
            if (copy != null && layer < layersDecoded) {
                ByteBuffer.wrap(copy.readFrom((long) layer * length * Long.BYTES)
                                .readNBytes(length * Long.BYTES))
                        .asLongBuffer()
                        .get(words, offset, length);
            } else {
                decode(layer, words, offset, length);
            }
        } catch (InvalidJobException e) {
            throw new InvalidJobException(
                    e.code(), e.error(syntax).at(array.location()).message());
        } catch (IOException e) {
            failure = e;
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID, array.location() + ": the file could not be read to its end");
        }
    }

    private void decode(int layer, long[] words, int offset, int length) throws IOException {
        isDecoding = true;
        binarizer.copyLayer(size, layer, array.loader().load(layer, binarizer), words, offset);
        if (keepsCopy) {
            ByteBuffer bytes = ByteBuffer.allocate(length * Long.BYTES);
            bytes.asLongBuffer().put(words, offset, length);
            copy = copy == null ? new TemporaryFile() : copy;
            copy.write(bytes.array());
        }
        layersDecoded++;
        isDecoding = false;
    }

    /** Call this after the last read. It throws what kept the file from being read, if anything did. */
    void finish() throws IOException {
        if (copy != null) {
            copy.close();
        }
        if (failure != null) {
            throw failure;
        }
    }
}
