package io.puzzleq.solver.internal.regions;

import java.util.Arrays;

/**
 * Union-find over pieces of regions, from 1 up, on the unrolled space: the endless tiling by its copies. A piece knows
 * in which tile it lies if its parent lies in tile 0, so a loop that ends in another tile shows that a region winds.
 * Parents fall, as in {@link UnionFind}.
 */
final class OffsetUnionFind {
    /** Marks are three sets of axes: those that a region winds, and those whose low and high walls it touches. */
    static final int LOW_WALL = 3;

    static final int HIGH_WALL = 6;

    int[] parent = {0};

    /** Three for each piece, by axis. A root's are 0. */
    int[] offsets = {0, 0, 0};

    // Of a root, these are for its whole tree.
    int[] sizes = {0};
    short[] flags = {0};

    int count;

    // The tile that the last find summed up.
    private int foundX;
    private int foundY;
    private int foundZ;

    static int woundAxes(int flags) {
        return flags & 7;
    }

    static int spannedAxes(int flags) {
        return flags >> LOW_WALL & flags >> HIGH_WALL & 7;
    }

    void reserve(int components) {
        if (components >= parent.length) {
            int length = components + components / 8 + 1;
            offsets = Arrays.copyOf(offsets, 3 * length);
            parent = Arrays.copyOf(parent, length);
            sizes = Arrays.copyOf(sizes, length);
            flags = Arrays.copyOf(flags, length);
        }
    }

    /** Starts again, with this many pieces that are alone and empty. */
    void reset(int components) {
        Arrays.fill(offsets, 0, 3 * count + 3, 0);
        Arrays.fill(sizes, 0, count + 1, 0);
        Arrays.fill(flags, 0, count + 1, (short) 0);
        reserve(components);
        count = components;
        for (int component = 1; component <= components; component++) {
            parent[component] = component;
        }
    }

    /** Adds a copy of another's piece, under a parent of this one's. There must be room. */
    void add(OffsetUnionFind from, int component, int newParent) {
        count++;
        parent[count] = newParent;
        sizes[count] = from.sizes[component];
        flags[count] = from.flags[component];
        for (int axis = 0; axis < 3; axis++) {
            offsets[3 * count + axis] = from.offsets[3 * component + axis];
        }
    }

    /** Piece {@code a} touches the copy of {@code b} that lies this many tiles further on. */
    void union(int a, int b, int offsetX, int offsetY, int offsetZ) {
        int first = find(a);
        int dx = foundX + offsetX;
        int dy = foundY + offsetY;
        int dz = foundZ + offsetZ;
        int second = find(b);
        dx -= foundX;
        dy -= foundY;
        dz -= foundZ;
        if (first == second) {
            flags[first] |= (short) ((dx != 0 ? 1 : 0) | (dy != 0 ? 2 : 0) | (dz != 0 ? 4 : 0));
            return;
        }
        int root = Math.min(first, second);
        int child = Math.max(first, second);
        int sign = Integer.signum(second - first);
        parent[child] = root;
        offsets[3 * child] = sign * dx;
        offsets[3 * child + 1] = sign * dy;
        offsets[3 * child + 2] = sign * dz;
        sizes[root] += sizes[child];
        flags[root] |= flags[child];
    }

    private int find(int start) {
        foundX = 0;
        foundY = 0;
        foundZ = 0;
        int component = start;
        while (parent[component] != component) {
            skipParent(component);
            foundX += offsets[3 * component];
            foundY += offsets[3 * component + 1];
            foundZ += offsets[3 * component + 2];
            component = parent[component];
        }
        return component;
    }

    private void skipParent(int component) {
        int skipped = parent[component];
        parent[component] = parent[skipped];
        offsets[3 * component] += offsets[3 * skipped];
        offsets[3 * component + 1] += offsets[3 * skipped + 1];
        offsets[3 * component + 2] += offsets[3 * skipped + 2];
    }

    /** Makes each piece a root or a root's child. */
    void flatten() {
        for (int component = 1; component <= count; component++) {
            if (parent[parent[component]] != parent[component]) {
                skipParent(component); // needs falling parents
            }
        }
    }
}
