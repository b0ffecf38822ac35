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

/**
 * Detects boards that are rotations or reflections of each other. Only symmetries that preserve the game's rules, holes
 * and goal count.
 */
final class BoardSymmetries {
    /** Each array maps a cell to the cell that it is copied from. */
    private final List<int[]> symmetries = new ArrayList<>();

    private final Set<UUID> seen = new HashSet<>();

    BoardSymmetries(LightsOutPuzzle game) {
        Size size = game.board().size();
        for (int variant = 0; variant < (size.rows() == size.cols() ? 8 : 4); variant++) {
            int[] symmetry = symmetry(size, variant);
            if (preservesRules(game, symmetry)) {
                symmetries.add(symmetry);
            }
        }
    }

    private static int[] symmetry(Size size, int variant) {
        return IntStream.range(0, size.cells())
                .map(cell -> {
                    int row = (variant & 1) == 0 ? cell / size.cols() : size.rows() - 1 - cell / size.cols();
                    int col = (variant & 2) == 0 ? cell % size.cols() : size.cols() - 1 - cell % size.cols();
                    return variant < 4 ? row * size.cols() + col : col * size.cols() + row;
                })
                .toArray();
    }

    /**
     * Pressing nothing tests the holes and the goal, and each single press tests that cell's wiring. Under the classic
     * rules, one corner press is enough.
     */
    private static boolean preservesRules(LightsOutPuzzle game, int[] symmetry) {
        int cols = game.board().cols();
        return IntStream.range(-1, game instanceof ClassicPuzzle ? 1 : symmetry.length)
                .allMatch(cell -> {
                    byte[] presses = new byte[symmetry.length];
                    if (cell >= 0) {
                        presses[cell] = 1;
                    }
                    byte[] image = game.solvedBy(Cells.of(cols, permuted(presses, symmetry)))
                            .digits();
                    return Arrays.equals(
                            image,
                            permuted(game.solvedBy(Cells.of(cols, presses)).digits(), symmetry));
                });
    }

    private static byte[] permuted(byte[] digits, int[] symmetry) {
        byte[] image = new byte[digits.length];
        for (int cell = 0; cell < image.length; cell++) {
            image[cell] = digits[symmetry[cell]];
        }
        return image;
    }

    /** Returns false if the board or one of its images has been added before. */
    boolean add(Cells board) {
        return seen.add(key(board));
    }

    boolean contains(Cells board) {
        return seen.contains(key(board));
    }

    /** A hash of the smallest image. */
    private UUID key(Cells board) {
        byte[] digits = board.digits();
        return UUID.nameUUIDFromBytes(symmetries.stream()
                .map(symmetry -> permuted(digits, symmetry))
                .min(Arrays::compare)
                .orElseThrow());
    }
}
