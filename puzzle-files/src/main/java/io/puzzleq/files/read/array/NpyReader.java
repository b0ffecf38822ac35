package io.puzzleq.files.read.array;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Reads NumPy's .npy format: one board or volume, or a stack whose first axis counts boards. */
public final class NpyReader implements JobReader {
    /**
     * A stack in Fortran order is held in memory, at one bit a cell, because each board is spread over the whole file.
     */
    private static final long MAX_FORTRAN_STACK_CELLS = 400_000_000;

    private final String name;
    private final DataInputStream in;
    private final Kind kind;
    private final ReadOptions options;
    private final ByteBuffer items = ByteBuffer.allocate(1 << 16).limit(0);
    private final double[] values = new double[512];
    private NpyBoardAxes axes;
    private Binarizer binarizer;
    private long unreadItems;
    private long board;
    private long jobs;
    private boolean ended;

    public NpyReader(String name, InputStream bytes, Kind kind, ReadOptions options) throws IOException {
        this.name = name;
        this.kind = kind;
        this.options = options;
        in = new DataInputStream(bytes);
        axes = NpyBoardAxes.of(NpyHeader.read(name, in), name, kind, options);
        binarizer = new Binarizer(options);
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        while (!ended && board == axes.boards()) {
            in.mark(1);
            ended = in.read() < 0;
            // numpy.save can append several arrays to one open file.
            if (!ended) {
                in.reset();
                axes = NpyBoardAxes.of(NpyHeader.read(name, in), name, kind, options);
                binarizer = new Binarizer(options);
                board = 0;
            }
        }
        if (ended) {
            return null;
        }
        JobId id = JobId.ofPosition(name, ++jobs);
        try {
            // If the size is rejected, reading ends here, because the array's data is not skipped.
            ended = true;
            Size size = axes.size();
            ended = false;
            return PendingJob.of(options.job(id, kind, readBoard(size)));
        } catch (InvalidJobException e) {
            JobError error = e.error(options.syntax()).at(name + ": board " + jobs);
            return PendingJob.of(new RejectedJob(new JobIdentity(id, null, kind), error, null));
        }
    }

    private Cells readBoard(Size size) throws IOException {
        long index = board++;
        if (!axes.header().fortran()) {
            load(size.cells());
            return binarizer.toCells(size, Binarizer.Layout.inReadingOrder(size));
        }
        if (axes.boards() > MAX_FORTRAN_STACK_CELLS / size.cells()) {
            throw InputException.pastLimit(name + ": a stack in Fortran order is past its limit of 400,000,000 cells;"
                    + " save numpy.ascontiguousarray(a), which has no limit");
        }
        if (index == 0) {
            load((int) axes.boards() * size.cells());
        }
        return binarizer.toCells(size, axes.fortranLayout((int) index));
    }

    private void load(int count) throws IOException {
        NpyHeader header = axes.header();
        binarizer.clear();
        unreadItems = count;
        for (int at = 0; at < count; ) {
            if (!items.hasRemaining()) {
                refill();
            }
            at += header.itemSize() == 1 ? binarizer.setZerosAndOnes(at, items) : 0;
            int more = Math.min(values.length, items.remaining() / header.itemSize());
            for (int i = 0; i < more; i++) {
                values[i] = header.nextValue(items);
            }
            binarizer.set(at, values, more);
            at += more;
        }
    }

    private void refill() throws IOException {
        int length =
                (int) Math.min(items.capacity(), unreadItems * axes.header().itemSize());
        if (in.readNBytes(items.array(), 0, length) < length) {
            throw new InputException(name + ": the file is cut short in board " + jobs);
        }
        items.clear()
                .limit(length)
                .order(
                        axes.header().itemSize() == 1
                                ? ByteOrder.LITTLE_ENDIAN
                                : axes.header().order());
        unreadItems -= length / axes.header().itemSize();
    }

    @Override
    public ReadOptions options() {
        return options;
    }
}
