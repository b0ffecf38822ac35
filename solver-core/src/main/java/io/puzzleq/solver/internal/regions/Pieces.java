package io.puzzleq.solver.internal.regions;

import java.util.Arrays;

/**
 * Union-find over pieces of regions, from 1 up, on the unrolled space: the endless tiling by its copies. A piece knows
 * in which tile it lies if its parent lies in tile 0, so a loop that ends in another tile shows that a region winds.
 * Parents fall, as in {@link Forest}.
 */
final class Pieces {
    /** Marks are three sets of axes: those that a region winds, and those whose low and high walls it touches. */
    static final int LOW_WALL = 3;

    static final int HIGH_WALL = 6;

    int[] parent = {0};

    /** Three for each piece, by axis. A root's are 0. */
    int[] tile = {0, 0, 0};

    // Of a root, these are for its whole tree.
    int[] cells = {0};
    short[] marks = {0};

    int count;

    // The tile that the last find summed up.
    private int x;
    private int y;
    private int z;

    static int winds(int marks) {
        return marks & 7;
    }

    static int spans(int marks) {
        return marks >> LOW_WALL & marks >> HIGH_WALL & 7;
    }

    void reserve(int pieces) {
        if (pieces >= parent.length) {
            int length = pieces + pieces / 8 + 1;
            tile = Arrays.copyOf(tile, 3 * length);
            parent = Arrays.copyOf(parent, length);
            cells = Arrays.copyOf(cells, length);
            marks = Arrays.copyOf(marks, length);
        }
    }

    /** Starts again, with this many pieces that are alone and empty. */
    void reset(int pieces) {
        Arrays.fill(tile, 0, 3 * count + 3, 0);
        Arrays.fill(cells, 0, count + 1, 0);
        Arrays.fill(marks, 0, count + 1, (short) 0);
        reserve(pieces);
        count = pieces;
        for (int piece = 1; piece <= pieces; piece++) {
            parent[piece] = piece;
        }
    }

    /** Adds a copy of another's piece, under a parent of this one's. There must be room. */
    void add(Pieces from, int piece, int newParent) {
        count++;
        parent[count] = newParent;
        cells[count] = from.cells[piece];
        marks[count] = from.marks[piece];
        for (int axis = 0; axis < 3; axis++) {
            tile[3 * count + axis] = from.tile[3 * piece + axis];
        }
    }

    /** Piece {@code a} touches the copy of {@code b} that lies this many tiles further on. */
    void join(int a, int b, int tilesX, int tilesY, int tilesZ) {
        int first = find(a);
        int dx = x + tilesX;
        int dy = y + tilesY;
        int dz = z + tilesZ;
        int second = find(b);
        dx -= x;
        dy -= y;
        dz -= z;
        if (first == second) {
            marks[first] |= (short) ((dx != 0 ? 1 : 0) | (dy != 0 ? 2 : 0) | (dz != 0 ? 4 : 0));
            return;
        }
        int root = Math.min(first, second);
        int child = Math.max(first, second);
        int sign = Integer.signum(second - first);
        parent[child] = root;
        tile[3 * child] = sign * dx;
        tile[3 * child + 1] = sign * dy;
        tile[3 * child + 2] = sign * dz;
        cells[root] += cells[child];
        marks[root] |= marks[child];
    }

    private int find(int start) {
        x = 0;
        y = 0;
        z = 0;
        int piece = start;
        while (parent[piece] != piece) {
            skipParent(piece);
            x += tile[3 * piece];
            y += tile[3 * piece + 1];
            z += tile[3 * piece + 2];
            piece = parent[piece];
        }
        return piece;
    }

    private void skipParent(int piece) {
        int skipped = parent[piece];
        parent[piece] = parent[skipped];
        tile[3 * piece] += tile[3 * skipped];
        tile[3 * piece + 1] += tile[3 * skipped + 1];
        tile[3 * piece + 2] += tile[3 * skipped + 2];
    }

    /** Makes each piece a root or a root's child. */
    void flatten() {
        for (int piece = 1; piece <= count; piece++) {
            if (parent[parent[piece]] != parent[piece]) {
                skipParent(piece); // needs falling parents
            }
        }
    }
}
