package io.puzzleq.jobs.read;

import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.Id;
import io.puzzleq.jobs.Identity;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Limits;
import io.puzzleq.jobs.Problem;
import io.puzzleq.jobs.Rejected;
import io.puzzleq.jobs.Remedy;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.options.Notes;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.solver.Grid;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** NumPy's .npy: one board, or a stack whose first axis counts boards. */
final class NpyReader implements JobReader {
    /** In Fortran order every board is spread over the whole file, so a stack is held in memory, at a bit a cell. */
    private static final long FORTRAN_STACK_CELLS = 400_000_000;

    /** @param flat whether each board is one row of the array */
    private record Stack(NpyHeader header, long boards, long rows, long cols, boolean flat, Mask cells) {}

    private final String name;
    private final DataInputStream in;
    private final Kind kind;
    private final ReadOptions options;
    private final ByteBuffer items = ByteBuffer.allocate(1 << 16).limit(0);
    private Stack stack;
    private long unreadItems;
    private long board;
    private long jobs;
    private boolean ended;

    NpyReader(String name, InputStream bytes, Kind kind, ReadOptions options) throws IOException {
        this.name = name;
        this.kind = kind;
        this.options = options;
        in = new DataInputStream(bytes);
        stack = readHeader();
    }

    private Stack readHeader() throws IOException {
        NpyHeader header = NpyHeader.read(name, in);
        List<Long> axes = header.shape();
        if (axes.size() > 2 && axes.get(axes.size() - 1) == 1) {
            axes = axes.subList(0, axes.size() - 1);
            options.notes()
                    .add(
                            Notes.Doubt.CHANNEL_AXIS,
                            name + ": the last axis, of 1, is read as a channel, not as columns",
                            null);
        }
        Size size = options.find(ReadOptions.SIZE);
        long last = axes.get(axes.size() - 1);
        if (size != null && axes.size() <= 2 && last == size.cells()) {
            return new Stack(
                    header, axes.size() == 1 ? 1 : axes.get(0), size.rows(), size.cols(), true, new Mask(options));
        }
        String fault = name + ": a .npy array must have 2 or 3 axes, and this one has the shape " + header.shape();
        if (axes.size() == 1) {
            throw new InputException(fault, Remedy.of("if it is a flat board", ReadOptions.SIZE));
        }
        if (axes.size() > 3) {
            throw new InputException(fault);
        }
        return new Stack(
                header, axes.size() == 2 ? 1 : axes.get(0), axes.get(axes.size() - 2), last, false, new Mask(options));
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        while (!ended && board == stack.boards) {
            in.mark(1);
            ended = in.read() < 0;
            if (!ended) { // numpy.save can append several arrays to one open file
                in.reset();
                stack = readHeader();
                board = 0;
            }
        }
        if (ended) {
            return null;
        }
        Id id = Id.ofPlace(name, ++jobs);
        try {
            ended = true; // stays so if the shape is refused: the data behind it is not read
            Limits.checkShape(stack.rows, stack.cols);
            ended = false;
            return PendingJob.of(options.job(id, kind, readBoard()));
        } catch (BadJob e) {
            Problem problem = e.problem(options.wording()).at(name + ": board " + jobs);
            return PendingJob.of(new Rejected(new Identity(id, null, kind), problem, null));
        }
    }

    private Grid readBoard() throws IOException {
        int rows = (int) stack.rows;
        int cols = (int) stack.cols;
        long index = board++;
        if (!stack.header.fortran()) {
            load(rows * cols);
            return stack.cells.grid(rows, cols, 0, cols, 1);
        }
        if (stack.boards > FORTRAN_STACK_CELLS / (rows * cols)) {
            throw InputException.pastLimit(name + ": a stack in Fortran order is past its limit of 400,000,000 cells;"
                    + " save numpy.ascontiguousarray(a), which has no limit");
        }
        int boards = (int) stack.boards;
        if (index == 0) {
            load(boards * rows * cols);
        }
        return stack.flat
                ? stack.cells.grid(rows, cols, (int) index, boards * cols, boards)
                : stack.cells.grid(rows, cols, (int) index, boards, boards * rows);
    }

    private void load(int count) throws IOException {
        stack.cells.clear();
        unreadItems = count;
        for (int at = 0; at < count; at++) {
            if (!items.hasRemaining()) {
                refill();
            }
            stack.cells.set(at, stack.header.nextValue(items));
        }
    }

    private void refill() throws IOException {
        int length = (int) Math.min(items.capacity(), unreadItems * stack.header.itemSize());
        if (in.readNBytes(items.array(), 0, length) < length) {
            throw new InputException(name + ": the file is cut short in board " + jobs);
        }
        items.clear().limit(length).order(stack.header.order());
        unreadItems -= length / stack.header.itemSize();
    }

    @Override
    public ReadOptions options() {
        return options;
    }
}
