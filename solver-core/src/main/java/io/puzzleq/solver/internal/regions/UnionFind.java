package io.puzzleq.solver.internal.regions;

import java.util.Arrays;

/**
 * A union-find over labels from 1 up.
 *
 * <p>Parents are smaller: a root is its own parent, and any other label's parent is smaller than that label.
 */
final class UnionFind {
    private static final int[] IDENTITY = new int[1 << 13];

    static {
        for (int label = 0; label < IDENTITY.length; label++) {
            IDENTITY[label] = label;
        }
    }

    int[] parent = {0};

    /** Labels below this one are in use. */
    int end = 1;

    void clear() {
        end = 1;
    }

    /** Adds this many labels, each a tree of its own. */
    void add(int labels) {
        int start = end;
        end += labels;
        if (end > parent.length) {
            parent = start == 1 ? new int[end + end / 16] : Arrays.copyOf(parent, end + end / 2);
        }
        int[] parent = this.parent;
        // The JIT vectorises a copy and an addition, but not the plain loop parent[label] = label.
        for (int base = start; base < end; base += IDENTITY.length) {
            int stop = Math.min(base + IDENTITY.length, end);
            System.arraycopy(IDENTITY, 0, parent, base, stop - base);
            for (int label = base; label < stop; label++) {
                parent[label] += base;
            }
        }
    }

    /**
     * Numbers the trees from 1 in the order of their roots, and replaces each label's parent by its tree's number.
     *
     * @param estimatedTrees only chooses the faster of two loops
     * @return the number of trees
     */
    int numberTrees(int estimatedTrees) {
        int[] parent = this.parent;
        int trees = 0;
        if (Math.min(estimatedTrees, end - estimatedTrees)
                // A branch is faster when nearly all labels are roots, or nearly none are.
                < end / 64) {
            for (int label = 1; label < end; label++) {
                parent[label] = parent[label] == label ? ++trees : parent[parent[label]];
            }
            return trees;
        }
        // Parents are smaller, so a parent's slot already holds its tree's number.
        for (int label = 1; label < end; label++) {
            int earlier = parent[label];
            trees += (earlier - label >>> 31) ^ 1;
            parent[label] = trees;
            parent[label] = parent[earlier];
        }
        return trees;
    }

    /** Always takes two steps first. They are nearly always enough, and that saves a branch that can't be predicted. */
    int find(int label) {
        int[] parent = this.parent;
        int root = parent[parent[label]];
        while (parent[root] != root) {
            int further = parent[parent[root]];
            parent[root] = further;
            root = further;
        }
        parent[label] = root;
        return root;
    }

    /** Returns 1 if the labels were in different trees, else 0. */
    int union(int a, int b) {
        int first = find(a);
        int second = find(b);
        int difference = first - second;
        int smaller = second + (difference & difference >> 31);
        parent[first + second - smaller] = smaller;
        return (difference | -difference) >>> 31;
    }
}
