package io.puzzleq.ingest.layers;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.kinds.regions.AxisNames;
import io.puzzleq.kafka.store.BatchException;
import java.io.IOException;
import java.util.List;

/**
 * The labels of a map, or of one layer of a volume.
 *
 * @param shape that of the whole grid
 * @param wrap the axes whose ends join
 * @param step only one in so many rows and columns is given
 * @param labels their rows run along the first of the two other axes
 */
public record Layer(List<Long> shape, List<String> wrap, int step, int[][] labels) {
    /** A screen shows no more. */
    private static final int MAX_SIDE = 1024;

    /** Throws {@link BatchException} if there is no such layer. */
    static Layer of(LabelFile file, List<String> wrap, AxisNames axis, int at) throws IOException {
        Size size = file.size;
        int[] sides = {Math.max(1, size.layers()), size.rows(), size.cols()};
        int across = List.of(AxisNames.DEPTH, AxisNames.VERTICAL, AxisNames.HORIZONTAL)
                .indexOf(axis);
        int down = across == 0 ? 1 : 0;
        int right = across == 2 ? 1 : 2;
        if (at >= sides[across]) {
            throw new BatchException(
                    BatchException.Reason.BAD_REQUEST,
                    "the grid is " + size + ", so along that axis at is 0 to " + (sides[across] - 1));
        }
        int step = (Math.max(sides[down], sides[right]) - 1) / MAX_SIDE + 1;
        int[][] labels = new int[(sides[down] - 1) / step + 1][(sides[right] - 1) / step + 1];
        int[] cell = new int[3];
        cell[across] = at;
        for (int row = 0; row < labels.length; row++) {
            for (int col = 0; col < labels[row].length; col++) {
                cell[down] = row * step;
                cell[right] = col * step;
                labels[row][col] = file.get(cell[0], cell[1], cell[2]);
            }
        }
        return new Layer(size.sides(), wrap, step, labels);
    }
}
