package io.puzzleq.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;

class GridTest {
    @Test
    void packsTheFirstCellIntoTheHighestBitAndPadsEachRow() {
        Grid grid = Grid.parse("1000000011", "0100000001");
        assertThat(grid.toPacked()).containsExactly(0x80, 0xC0, 0x40, 0x40);
        assertThat(Grid.fromPacked(2, 10, new byte[] {(byte) 0x80, (byte) 0xFF, 0x40, 0x7F}))
                .isEqualTo(grid);
    }

    @Test
    void survivesPackingAndPrintingAtWordEdges() {
        Random random = new Random(1);
        for (int cols : new int[] {1, 7, 8, 9, 63, 64, 65, 128, 129}) {
            for (int rows : new int[] {1, 2, 11}) {
                Grid grid = RandomGrids.of(random, rows, cols, 0.5);
                assertThat(Grid.fromPacked(rows, cols, grid.toPacked()))
                        .isEqualTo(grid)
                        .hasSameHashCodeAs(grid);
                assertThat(Grid.parse(grid.toString().split("\n"))).isEqualTo(grid);
            }
        }
    }

    @Test
    void refusesInvalidShapesSymbolsAndIndexes() {
        assertThatThrownBy(() -> Grid.parse("01", "0")).hasMessageContaining("row 1");
        assertThatThrownBy(() -> Grid.parse("02")).hasMessageContaining("row 0");
        assertThatThrownBy(Grid::parse).hasMessageContaining("0x0");
        assertThatThrownBy(() -> Grid.fromPacked(2, 9, new byte[3])).hasMessageContaining("4 bytes, not 3");
        assertThatThrownBy(() -> Grid.from(100_000, 100_000, (row, col) -> true))
                .hasMessageContaining("100000000");
        assertThatThrownBy(() -> Grid.parse("01").xor(Grid.parse("0", "1"))).hasMessageContaining("1x2 and 2x1");
        assertThatThrownBy(() -> Grid.parse("01").get(0, 2)).isInstanceOf(IndexOutOfBoundsException.class);
    }
}
