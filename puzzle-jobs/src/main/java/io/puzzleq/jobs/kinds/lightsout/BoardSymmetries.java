package io.puzzleq.jobs.kinds.lightsout;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;

/** Tells boards apart up to the turns and mirrors that keep a game's rules, holes and goal. */
final class BoardSymmetries {
    /** Each says from which cell a cell comes. */
    private final List<int[]> symmetries = new ArrayList<>();

    private final Set<UUID> seen = new HashSet<>();

    BoardSymmetries(LightsOutPuzzle game) {
        Size size = game.board().size();
        for (int sort = 0; sort < (size.rows() == size.cols() ? 8 : 4); sort++) {
            int[] symmetry = symmetry(size, sort);
            if (keeps(game, symmetry)) {
                symmetries.add(symmetry);
            }
        }
    }

    private static int[] symmetry(Size size, int sort) {
        return IntStream.range(0, size.cells())
                .map(cell -> {
                    int row = (sort & 1) == 0 ? cell / size.cols() : size.rows() - 1 - cell / size.cols();
                    int col = (sort & 2) == 0 ? cell % size.cols() : size.cols() - 1 - cell % size.cols();
                    return sort < 4 ? row * size.cols() + col : col * size.cols() + row;
                })
                .toArray();
    }

    /** No press shows the holes and the goal, and each single one its wiring. Under the plain rules a corner shows all that. */
    private static boolean keeps(LightsOutPuzzle game, int[] symmetry) {
        int cols = game.board().cols();
        return IntStream.range(-1, game instanceof ClassicPuzzle ? 1 : symmetry.length)
                .allMatch(cell -> {
                    byte[] presses = new byte[symmetry.length];
                    if (cell >= 0) {
                        presses[cell] = 1;
                    }
                    byte[] image = game.solvedBy(Cells.of(cols, moved(presses, symmetry)))
                            .digits();
                    return Arrays.equals(
                            image, moved(game.solvedBy(Cells.of(cols, presses)).digits(), symmetry));
                });
    }

    private static byte[] moved(byte[] digits, int[] symmetry) {
        byte[] image = new byte[digits.length];
        for (int cell = 0; cell < image.length; cell++) {
            image[cell] = digits[symmetry[cell]];
        }
        return image;
    }

    /** Remembers a hash of the least of its images. */
    boolean isNew(Cells board) {
        byte[] digits = board.digits();
        return seen.add(UUID.nameUUIDFromBytes(symmetries.stream()
                .map(symmetry -> moved(digits, symmetry))
                .min(Arrays::compare)
                .orElseThrow()));
    }
}
