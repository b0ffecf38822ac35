package io.puzzleq.ingest.layers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.kinds.regions.AxisNames;
import io.puzzleq.jobs.model.CellLabels;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayerTest {
    @ParameterizedTest
    @CsvSource({"1,1,1", "3,5,7", "33,31,65", "2,70,32", "1,3,40000", "2050,1,2"})
    void eachLayerAlongEachAxisHasItsCells(int layers, int rows, int cols) throws IOException {
        int[] cells = IntStream.range(0, layers * rows * cols).toArray();
        CellLabels labels = new CellLabels(new Size(layers, rows, cols), true, sink -> {
            for (int at = 0; at < cells.length; at += 1000) {
                sink.accept(IntBuffer.wrap(cells, at, Math.min(1000, cells.length - at)));
            }
        });
        try (LabelFile file = new LabelFile(labels)) {
            check(file, AxisNames.DEPTH, layers, rows * cols, rows, cols, cols, 1);
            check(file, AxisNames.VERTICAL, rows, cols, layers, rows * cols, cols, 1);
            check(file, AxisNames.HORIZONTAL, cols, 1, layers, rows * cols, rows, cols);
        }
    }

    /** Each of the three sides is followed by its stride. */
    private static void check(LabelFile file, AxisNames axis, int... sides) throws IOException {
        for (int at : new int[] {0, sides[0] / 2, sides[0] - 1}) {
            Layer layer = Layer.of(file, List.of(), axis, at);
            int step = layer.step();
            assertThat(step).isEqualTo((int) Math.ceil(Math.max(sides[2], sides[4]) / 1024.0));
            assertThat(layer.labels())
                    .isDeepEqualTo(every(step, sides[2])
                            .mapToObj(row -> every(step, sides[4])
                                    .map(col -> at * sides[1] + row * sides[3] + col * sides[5])
                                    .toArray())
                            .toArray(int[][]::new));
        }
        assertThatThrownBy(() -> Layer.of(file, List.of(), axis, sides[0]))
                .hasMessageEndingWith("0 to " + (sides[0] - 1));
    }

    private static IntStream every(int step, int side) {
        return IntStream.iterate(0, at -> at < side, at -> at + step);
    }
}
