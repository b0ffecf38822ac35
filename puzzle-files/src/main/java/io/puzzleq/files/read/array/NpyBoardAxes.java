package io.puzzleq.files.read.array;

import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.options.InputWarnings;
import io.puzzleq.jobs.options.ReadOptions;
import java.util.List;

/**
 * How the axes of a .npy array divide it into boards.
 *
 * @param sides a board's layers if it has any, then its rows and columns. They may be past the limits
 * @param flat whether each board is one row of the array
 */
record NpyBoardAxes(NpyHeader header, long boards, List<Long> sides, boolean flat) {
    private static final int MAX_CHANNELS = 4;

    static NpyBoardAxes of(NpyHeader header, String name, ArrayInput input) throws InputException {
        ReadOptions options = input.options();
        int boardAxes = input.isLayered() ? 3 : 2;
        List<Long> axes = header.shape();
        if (axes.size() > (input.isLayered() ? 4 : 2) && axes.get(axes.size() - 1) == 1) {
            axes = axes.subList(0, axes.size() - 1);
            options.notes()
                    .add(
                            InputWarnings.Ambiguity.CHANNEL_AXIS,
                            name + ": the last axis, of 1, is read as a channel, not as columns",
                            null);
        }
        Size size = options.find(ReadOptions.SIZE);
        if (size != null
                && size.hasLayers() == input.isLayered()
                && axes.size() <= 2
                && axes.get(axes.size() - 1) == size.totalCells()) {
            options.notes().recordApplicable(ReadOptions.SIZE);
            return new NpyBoardAxes(header, axes.size() == 1 ? 1 : axes.get(0), size.sides(), true);
        }
        String message = name + ": a .npy array must have " + boardAxes + " or " + (boardAxes + 1)
                + " axes, and this one has the shape " + header.shape();
        if (axes.size() == 1) {
            throw new InputException(
                    message,
                    new ParameterHint(
                            "if it is a flat board",
                            ReadOptions.SIZE.name(),
                            List.of(input.isLayered() ? "LxRxC" : "RxC")));
        }
        if (axes.size() > boardAxes + 1) {
            throw new InputException(
                    message, axes.size() == 4 ? Kinds.layeredKindHint("if it is a stack of volumes") : null);
        }
        if (axes.size() < boardAxes) {
            options.noteOneLayer(name);
            return new NpyBoardAxes(header, 1, List.of(1L, axes.get(0), axes.get(1)), false);
        }
        long boards = axes.size() == boardAxes ? 1 : axes.get(0);
        if (input.role() == ArrayInput.Role.BOARDS) {
            options.noteStack(name, boards);
        } else if (axes.size() == 4 && axes.get(3) <= MAX_CHANNELS) {
            options.notes()
                    .add(
                            InputWarnings.Ambiguity.CHANNEL_AXIS,
                            name
                                    + ": this is read as a stack of volumes, whose columns are the last axis. If that is a channel, save a[..., 0]",
                            null);
        }
        return new NpyBoardAxes(header, boards, axes.subList(axes.size() - boardAxes, axes.size()), false);
    }

    /** Call this and the next only for sides within the limits. */
    Size size() {
        return Size.ofScan(sides);
    }

    /** Locates one layer among the cells of the whole array, in which the first axis varies fastest. */
    ValueSink.Layout fortranLayout(int board, int layer) {
        Size size = size();
        int step = (int) boards;
        return flat
                ? new ValueSink.Layout(board + layer * step * size.rows() * size.cols(), step * size.cols(), step)
                : new ValueSink.Layout(
                        board + layer * step, step * Math.max(1, size.layers()), step * size.totalRows());
    }
}
