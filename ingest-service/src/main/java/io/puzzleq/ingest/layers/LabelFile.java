package io.puzzleq.ingest.layers;

import static java.util.Objects.requireNonNull;

import io.puzzleq.files.order.TemporaryFile;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.model.CellLabels;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.HashMap;
import java.util.Map;

/** The labels of one job in a temporary file, from which a layer across any axis is quick to read. It is for one thread at a time. */
final class LabelFile implements Closeable {
    /* The rows of all layers form one matrix. It is stored in bands of rows, and each band in tiles from left to right, so that a
     * column of the matrix doesn't touch the whole file. */

    private static final int TILE_SIDE = 32;
    private static final int MAX_BAND_CELLS = 1 << 20;

    final Size size;
    private final int bandRows;
    private final TemporaryFile file = new TemporaryFile();
    private final Map<Integer, IntBuffer> tilesOfBand = new HashMap<>();
    private int loadedBand = -1;

    LabelFile(CellLabels labels) throws IOException {
        size = labels.size();
        bandRows = Math.max(1, Math.min(TILE_SIDE, MAX_BAND_CELLS / size.cols()));
        IntBuffer band = IntBuffer.allocate(bandRows * size.cols());
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * band.capacity());
        try {
            labels.source().accept(block -> {
                while (block.hasRemaining()) {
                    band.put(block instanceof IntBuffer ints ? ints.get() : (int) ((LongBuffer) block).get());
                    if (!band.hasRemaining()) {
                        write(band, bytes);
                    }
                }
            });
            write(band, bytes);
        } catch (UncheckedIOException e) {
            file.close();
            throw requireNonNull(e.getCause());
        } catch (RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    private void write(IntBuffer band, ByteBuffer bytes) {
        IntBuffer tiles = bytes.asIntBuffer();
        for (int left = 0; left < size.cols(); left += TILE_SIDE) {
            for (int start = left; start < band.position(); start += size.cols()) {
                tiles.put(band.array(), start, Math.min(TILE_SIDE, size.cols() - left));
            }
        }
        try {
            file.write(bytes.array(), 0, Integer.BYTES * band.position());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        band.clear();
    }

    /** It is quickest if the calls go through the cells in reading order. */
    int get(int layer, int row, int col) throws IOException {
        int rowOfAll = layer * size.rows() + row;
        int band = rowOfAll / bandRows;
        if (band != loadedBand) {
            tilesOfBand.clear();
            loadedBand = band;
        }
        int left = col - col % TILE_SIDE;
        int width = Math.min(TILE_SIDE, size.cols() - left);
        IntBuffer tile = tilesOfBand.get(left);
        if (tile == null) {
            int height = Math.min(bandRows, size.totalRows() - band * bandRows);
            long start = (long) band * bandRows * size.cols() + (long) left * height;
            tile = ByteBuffer.wrap(file.readFrom(Integer.BYTES * start).readNBytes(Integer.BYTES * width * height))
                    .asIntBuffer();
            tilesOfBand.put(left, tile);
        }
        return tile.get(rowOfAll % bandRows * width + col - left);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
