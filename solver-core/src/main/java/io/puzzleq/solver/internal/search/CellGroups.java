package io.puzzleq.solver.internal.search;

/**
 * Cells grouped by signature. Their weight under a choice is {@link #baseWeight} plus the surplus of each group whose
 * signature has an odd overlap with the choice.
 */
final class CellGroups {
    /** A slot takes 12 bytes, and up to three in four are empty. */
    static final int BYTES_PER_GROUP = 48;

    /** The cells that the base solution presses. */
    int baseWeight;

    // Open addressing. Signature 0 marks an empty slot: such cells never change, and need no group.
    private long[] signatures = new long[16];
    private int[] deltas = new int[16];
    private int size;

    interface Visitor {
        void visit(long signature, int delta);
    }

    /** A surplus is cells left alone, less cells pressed, in the base solution. */
    void add(long signature, int delta) {
        if (signature == 0) {
            return;
        }
        int mask = signatures.length - 1;
        int slot = (int) (signature * 0x9E37_79B9_7F4A_7C15L >>> Long.numberOfLeadingZeros(mask));
        while (signatures[slot] != signature && signatures[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        deltas[slot] += delta;
        if (signatures[slot] == 0) {
            signatures[slot] = signature;
            if (++size > mask / 2) {
                grow();
            }
        }
    }

    private void grow() {
        long[] oldSignatures = signatures;
        int[] oldDeltas = deltas;
        signatures = new long[2 * oldSignatures.length];
        deltas = new int[signatures.length];
        size = 0;
        for (int slot = 0; slot < oldSignatures.length; slot++) {
            add(oldSignatures[slot], oldDeltas[slot]);
        }
    }

    int size() {
        return size;
    }

    /** Visits groups whose surplus is 0 too, so that ranks depend on the shape alone. */
    void forEach(Visitor visitor) {
        for (int slot = 0; slot < signatures.length; slot++) {
            if (signatures[slot] != 0) {
                visitor.visit(signatures[slot], deltas[slot]);
            }
        }
    }
}
