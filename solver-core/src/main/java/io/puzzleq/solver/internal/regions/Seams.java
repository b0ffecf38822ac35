package io.puzzleq.solver.internal.regions;

/** Finds the runs of a slab that touch across a seam. */
final class Seams {
    private Seams() {}

    interface Join {
        /** Run {@code a} touches the copy of run {@code b} that lies this many whole spaces further on. */
        void across(int a, int b, int x, int y, int z);
    }

    /** The seam of Z is included if the slab is the whole space. */
    static void find(Slab slab, Join join) {
        Space space = slab.space;
        if (space.wraps(Space.X)) {
            int aside = Math.min(1, space.reach - 1);
            for (int dz = -aside; dz <= aside; dz++) {
                for (int dy = -aside; dy <= aside; dy++) {
                    if (Math.abs(dz) + Math.abs(dy) < space.reach
                            && (dy == 0 || space.rows > 1 || space.wraps(Space.Y))) {
                        rowEnds(slab, dy, dz, join);
                    }
                }
            }
        }
        for (int dz = -1; dz <= 1 && space.wraps(Space.Y); dz++) {
            if (Math.abs(dz) < space.reach) {
                outerRows(slab, dz, join);
            }
        }
        if (slab.isWhole() && space.wraps(Space.Z)) {
            int beforeGhost = slab.runsBeforeLayer(slab.ownLayers);
            for (int run = 1, runs = slab.runsBeforeLayer(1); run <= runs; run++) {
                join.across(beforeGhost + run, run, 0, 0, 1);
            }
        }
    }

    /** From each row's last cell to the first of the row that is {@code dy} rows and {@code dz} layers on. */
    private static void rowEnds(Slab slab, int dy, int dz, Join join) {
        int rows = slab.space.rows;
        int firstLayer = Math.max(0, -dz);
        int endLayer = slab.layers - Math.max(0, dz);
        for (int y = 0; y < rows; y++) {
            int turns = y + dy < 0 ? -1 : y + dy == rows ? 1 : 0;
            if (turns != 0 && !slab.space.wraps(Space.Y)) {
                continue;
            }
            int step = dz * rows + dy - turns * rows;
            for (int row = firstLayer * rows + y; row < endLayer * rows; row += rows) {
                int a = slab.runAtRight(row);
                int b = slab.runAtLeft(row + step);
                if ((-a & -b) < 0) { // both, in one branch
                    join.across(a, b, 1, turns, 0);
                }
            }
        }
    }

    /** From each layer's last row to the first of the layer that is {@code dz} on. */
    private static void outerRows(Slab slab, int dz, Join join) {
        Space space = slab.space;
        long[] touching = Math.abs(dz) + 1 < space.reach ? slab.stretched : slab.cells;
        for (int z = Math.max(0, -dz); z < slab.layers - Math.max(0, dz); z++) {
            int a = (z + 1) * space.layerWords() - space.stride;
            int b = (z + dz) * space.layerWords();
            for (int end = a + space.stride; a < end; a++, b++) {
                long rest = ContactList.firstFrom(slab.starts[a] | slab.starts[b] | 1, touching[a] & touching[b]);
                for (; rest != 0; rest &= rest - 1) {
                    join.across(slab.runAt(a, rest), slab.runAt(b, rest), 0, 1, 0);
                }
            }
        }
    }
}
