package io.puzzleq.e2e.support;

/** Solves and checks the puzzles straight from their definitions, on rows of 0 and 1, with none of puzzleq's code. */
public final class ReferenceSolvers {
    private static final int[][] NEIGHBOURS = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};

    private ReferenceSolvers() {}

    static int regionsOnATorus(String[] map) {
        boolean[][] seen = new boolean[map.length][map[0].length()];
        int regions = 0;
        for (int row = 0; row < map.length; row++) {
            for (int col = 0; col < map[row].length(); col++) {
                regions += flood(map, seen, row, col) ? 1 : 0;
            }
        }
        return regions;
    }

    private static boolean flood(String[] map, boolean[][] seen, int row, int col) {
        if (seen[row][col] || map[row].charAt(col) != '0') {
            return false;
        }
        seen[row][col] = true;
        for (int[] offset : NEIGHBOURS) {
            flood(
                    map,
                    seen,
                    Math.floorMod(row + offset[0], map.length),
                    Math.floorMod(col + offset[1], map[0].length()));
        }
        return true;
    }

    /** Returns the number of presses, or -1 if they leave a light on. */
    public static int pressesIfAllGoOut(String[] board, String[] presses) {
        int count = 0;
        for (int row = 0; row < board.length; row++) {
            for (int col = 0; col < board[row].length(); col++) {
                int toggles = cell(presses, row, col);
                count += toggles;
                for (int[] offset : NEIGHBOURS) {
                    toggles += cell(presses, row + offset[0], col + offset[1]);
                }
                if (toggles % 2 != cell(board, row, col)) {
                    return -1;
                }
            }
        }
        return count;
    }

    private static int cell(String[] rows, int row, int col) {
        return row >= 0 && row < rows.length && col >= 0 && col < rows[row].length() ? rows[row].charAt(col) - '0' : 0;
    }
}
