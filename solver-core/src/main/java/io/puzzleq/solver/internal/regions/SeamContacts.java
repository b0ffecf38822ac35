package io.puzzleq.solver.internal.regions;

/** Finds the runs of a slab that touch across a seam, where opposite sides of the lattice are joined. */
final class SeamContacts {
    private SeamContacts() {}

    interface Visitor {
        /** Run {@code a} touches run {@code b} in the copy of the lattice that lies at this offset. */
        void visit(int a, int b, int x, int y, int z);
    }

    /** Visits all such contacts. The seam of Z is included only if the slab is the whole lattice. */
    static void find(Slab slab, Visitor visitor) {
        Lattice lattice = slab.lattice;
        if (lattice.wraps(Lattice.X)) {
            int maxOffset = Math.min(1, lattice.maxStepAxes - 1);
            for (int dz = -maxOffset; dz <= maxOffset; dz++) {
                for (int dy = -maxOffset; dy <= maxOffset; dy++) {
                    if (Math.abs(dz) + Math.abs(dy) < lattice.maxStepAxes
                            && (dy == 0 || lattice.rows > 1 || lattice.wraps(Lattice.Y))) {
                        findAcrossX(slab, dy, dz, visitor);
                    }
                }
            }
        }
        for (int dz = -1; dz <= 1 && lattice.wraps(Lattice.Y); dz++) {
            if (Math.abs(dz) < lattice.maxStepAxes) {
                findAcrossY(slab, dz, visitor);
            }
        }
        if (slab.isWhole() && lattice.wraps(Lattice.Z)) {
            int beforeGhost = slab.runsBeforeLayer(slab.ownLayers);
            for (int run = 1, runs = slab.runsBeforeLayer(1); run <= runs; run++) {
                visitor.visit(beforeGhost + run, run, 0, 0, 1);
            }
        }
    }

    /**
     * Visits contacts from each row's last cell to the first cell of the row {@code dy} rows and {@code dz} layers further
     * on.
     */
    private static void findAcrossX(Slab slab, int dy, int dz, Visitor visitor) {
        int rows = slab.lattice.rows;
        int firstLayer = Math.max(0, -dz);
        int endLayer = slab.layers - Math.max(0, dz);
        for (int y = 0; y < rows; y++) {
            int offsetY = y + dy < 0 ? -1 : y + dy == rows ? 1 : 0;
            if (offsetY != 0 && !slab.lattice.wraps(Lattice.Y)) {
                continue;
            }
            int step = dz * rows + dy - offsetY * rows;
            for (int row = firstLayer * rows + y; row < endLayer * rows; row += rows) {
                int a = slab.runAtRight(row);
                int b = slab.runAtLeft(row + step);
                // This tests in one branch that neither is 0.
                if ((-a & -b) < 0) {
                    visitor.visit(a, b, 1, offsetY, 0);
                }
            }
        }
    }

    /** Visits contacts from each layer's last row to the first row of the layer {@code dz} further on. */
    private static void findAcrossY(Slab slab, int dz, Visitor visitor) {
        Lattice lattice = slab.lattice;
        long[] touching = Math.abs(dz) + 1 < lattice.maxStepAxes ? slab.stretched : slab.cells;
        for (int z = Math.max(0, -dz); z < slab.layers - Math.max(0, dz); z++) {
            int a = (z + 1) * lattice.layerWords() - lattice.stride;
            int b = (z + dz) * lattice.layerWords();
            for (int end = a + lattice.stride; a < end; a++, b++) {
                long rest =
                        ContactList.firstBitAtOrAfter(slab.starts[a] | slab.starts[b] | 1, touching[a] & touching[b]);
                for (; rest != 0; rest &= rest - 1) {
                    visitor.visit(slab.runAt(a, rest), slab.runAt(b, rest), 0, 1, 0);
                }
            }
        }
    }
}
