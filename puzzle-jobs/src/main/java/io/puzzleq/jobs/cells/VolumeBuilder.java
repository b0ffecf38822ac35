package io.puzzleq.jobs.cells;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.solver.Grid;
import java.io.ByteArrayOutputStream;

/** Collects a volume's layers. It throws {@link InvalidJobException} as soon as they differ in size, or are too many. */
public final class VolumeBuilder {
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private Size size = new Size(0, 0);

    public int layers() {
        return size.layers();
    }

    public void add(Grid layer) {
        if (layers() > 0 && (layer.rows() != size.rows() || layer.cols() != size.cols())) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "layer " + (layers() + 1) + " is " + Cells.of(layer).size() + ", layer 1 is "
                            + new Size(size.rows(), size.cols()));
        }
        size = Size.of(layers() + 1, layer.rows(), layer.cols());
        packed.writeBytes(layer.toPacked());
    }

    public Cells build() {
        return Size.of(layers(), size.rows(), size.cols()).unpack(packed.toByteArray());
    }
}
