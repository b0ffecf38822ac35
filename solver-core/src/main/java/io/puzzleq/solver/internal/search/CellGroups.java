package io.puzzleq.solver.internal.search;

/**
 * Cells grouped by signature, so that a solution can be weighed group by group. The package's description defines the terms.
 *
 * <p>A group's <i>delta</i> is the change in weight when all its cells flip: those that the base solution does not press,
 * less those that it does. The weight under a choice is {@link #baseWeight} plus the delta of each group that the choice
 * flips.
 */
final class CellGroups {
    /** A slot takes 12 bytes, and up to three in four are empty. */
    static final int BYTES_PER_GROUP = 48;

    /** How many of the cells the base solution presses. */
    int baseWeight;

    // This is a hash table with open addressing. Signature 0 marks an empty slot, since such cells never flip and need
    // no
    // group.
    private long[] signatures = new long[16];
    private int[] deltas = new int[16];
    private int size;

    interface Visitor {
        void visit(long signature, int delta);
    }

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

    /** Also visits groups whose delta is 0, so that ranks depend only on the board's size and wrap. */
    void forEach(Visitor visitor) {
        for (int slot = 0; slot < signatures.length; slot++) {
            if (signatures[slot] != 0) {
                visitor.visit(signatures[slot], deltas[slot]);
            }
        }
    }
}
