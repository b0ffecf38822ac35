package io.puzzleq.files.read.array;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.Magic;
import io.puzzleq.jobs.cells.Size;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads NumPy's .npy format: one board or volume, or a stack whose first axis counts boards. */
public final class NpyFile implements ArrayFile {
    /** An array in Fortran order is held in memory, at one bit a cell, because each layer is spread over the whole file. */
    private static final long MAX_FORTRAN_CELLS = 400_000_000;

    private final String name;
    private final ArrayInput input;
    private final DataInputStream in;
    private NpyBoardAxes axes;
    private ValueStream values;
    private long board;
    private long jobs;
    private long maxCells = Long.MAX_VALUE;

    public NpyFile(ArrayInput input) throws IOException {
        this(input.name(), input.bytes(), input);
    }

    NpyFile(String name, InputStream bytes, ArrayInput input) throws IOException {
        this.name = name;
        this.input = input;
        in = new DataInputStream(bytes);
        axes = NpyBoardAxes.of(NpyHeader.read(name, in), name, input);
        values = new ValueStream(in, axes.header().type());
    }

    @Override
    public void limitCells(long limit) {
        maxCells = limit;
    }

    @Override
    public boolean isScan() {
        return false;
    }

    @Override
    public @Nullable StoredArray next() throws IOException {
        if (board > 0 && (board == axes.boards() || !axes.header().fortran())) {
            try {
                values.skipTo(board * axes.size().totalCells());
            } catch (EOFException e) {
                throw cutShort();
            }
        }
        // numpy.save can append several arrays to one open file.
        while (board == axes.boards()) {
            if (Magic.head(in, 1).isEmpty()) {
                return null;
            }
            axes = NpyBoardAxes.of(NpyHeader.read(name, in), name, input);
            values = new ValueStream(in, axes.header().type());
            board = 0;
        }
        long index = board++;
        return new StoredArray(name, name + ": board " + ++jobs, axes.sides(), index > 0, (layer, sink) -> {
            try {
                return load(index, layer, sink);
            } catch (EOFException e) {
                throw cutShort();
            }
        });
    }

    private ValueSink.Layout load(long index, int layer, ValueSink sink) throws IOException {
        Size size = axes.size();
        if (!axes.header().fortran()) {
            values.read(size.rows() * size.cols(), sink);
            return ValueSink.Layout.inReadingOrder(size.cols());
        }
        if (axes.boards() > maxCells / size.totalCells()) {
            throw new JobReader.TooManyCellsException();
        }
        if (axes.boards() > MAX_FORTRAN_CELLS / size.totalCells()) {
            throw InputException.pastLimit(
                    name
                            + ": an array in Fortran order is past its limit of 400,000,000 cells; save numpy.ascontiguousarray(a), which has no such limit");
        }
        if (values.bytesRead() == 0) {
            values.read((int) axes.boards() * size.cells(), sink);
        }
        return axes.fortranLayout((int) index, layer);
    }

    private InputException cutShort() {
        return new InputException(name + ": the file is cut short in board " + jobs);
    }
}
