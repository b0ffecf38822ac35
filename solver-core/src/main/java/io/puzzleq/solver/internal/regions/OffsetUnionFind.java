package io.puzzleq.solver.internal.regions;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A union-find over components, numbered from 1, that also finds out which regions wind.
 *
 * <p>Think of a wrapped lattice as <i>unrolled</i>: an endless tiling by its copies. Each component has an offset, which
 * says in which copy it lies if its parent lies in copy 0. If a union joins a tree to itself at another offset, a path has
 * gone right round the lattice, so the region winds. As in {@link UnionFind}, parents are smaller than their children.
 */
final class OffsetUnionFind {
    /**
     * A component's flags are three sets of axes. From bit 0 are the axes that it winds. From these two bits are the axes
     * whose low and high walls it touches.
     */
    static final int LOW_WALL = 3;

    static final int HIGH_WALL = 6;

    /** The flags from this bit up hold the rank of the winding. */
    private static final int RANK = 9;

    int[] parent = {0};

    /** The X, Y and Z offsets of each component from its parent. A root's are 0. */
    int[] offsets = {0, 0, 0};

    // A root's size and flags cover its whole tree.
    long[] sizes = {0};
    short[] flags = {0};
    private @Nullable Winding[] windings = {null};

    int count;

    // The offset from its root of the component that was last passed to find.
    private int foundX;
    private int foundY;
    private int foundZ;

    static int woundAxes(int flags) {
        return flags & 7;
    }

    static int spannedAxes(int flags) {
        return flags >> LOW_WALL & flags >> HIGH_WALL & 7;
    }

    static int connectedAxes(int flags) {
        return woundAxes(flags) | spannedAxes(flags);
    }

    static int windingRank(int flags) {
        return flags >> RANK;
    }

    void reserve(int components) {
        if (components >= parent.length) {
            int length = components + components / 8 + 1;
            offsets = Arrays.copyOf(offsets, 3 * length);
            parent = Arrays.copyOf(parent, length);
            sizes = Arrays.copyOf(sizes, length);
            flags = Arrays.copyOf(flags, length);
            windings = Arrays.copyOf(windings, length);
        }
    }

    /** Starts again with this many components, each a tree of its own with no cells. */
    void reset(int components) {
        Arrays.fill(offsets, 0, 3 * count + 3, 0);
        Arrays.fill(sizes, 0, count + 1, 0);
        Arrays.fill(flags, 0, count + 1, (short) 0);
        Arrays.fill(windings, 0, count + 1, null);
        reserve(components);
        count = components;
        for (int component = 1; component <= components; component++) {
            parent[component] = component;
        }
    }

    /** Appends a copy of a component of {@code from}, under a new parent. The caller must have reserved room. */
    void add(OffsetUnionFind from, int component, int newParent) {
        count++;
        parent[count] = newParent;
        sizes[count] = from.sizes[component];
        flags[count] = from.flags[component];
        windings[count] = from.windings[component];
        for (int axis = 0; axis < 3; axis++) {
            offsets[3 * count + axis] = from.offsets[3 * component + axis];
        }
    }

    /** Records that component {@code a} touches the copy of {@code b} that lies at this offset. */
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
            if ((dx | dy | dz) != 0) {
                Winding known = windings[first];
                flags[first] |= (short) ((dx != 0 ? 1 : 0) | (dy != 0 ? 2 : 0) | (dz != 0 ? 4 : 0));
                setWinding(first, known == null ? new Winding(1, dx, dy, dz) : known.with(dx, dy, dz));
            }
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
        Winding ofChild = windings[child];
        if (ofChild != null) {
            Winding ofRoot = windings[root];
            setWinding(root, ofRoot == null ? ofChild : ofRoot.with(ofChild));
        }
    }

    private void setWinding(int root, Winding winding) {
        windings[root] = winding;
        flags[root] = (short) (flags[root] & (1 << RANK) - 1 | winding.rank() << RANK);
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

    /** Makes each component a root or a root's child. */
    void flatten() {
        for (int component = 1; component <= count; component++) {
            if (parent[parent[component]] != parent[component]) {
                // One step is enough, because parents are smaller and so are flat already.
                skipParent(component);
            }
        }
    }
}
