package io.puzzleq.solver.internal.search;

/** A basis of 64-bit vectors over GF(2), numbered in the order in which they were added. */
final class WordBasis {
    private final long[] added = new long[64];

    // Both are indexed by leading bit. They hold a vector of the span, and the mask of the added vectors that sum to
    // it.
    private final long[] reduced = new long[64];
    private final long[] reducedCoordinates = new long[64];
    private int rank;

    static WordBasis spanning(CellGroups groups) {
        WordBasis basis = new WordBasis();
        groups.forEach((signature, delta) -> basis.add(signature));
        return basis;
    }

    int rank() {
        return rank;
    }

    long get(int index) {
        return added[index];
    }

    /** Adds the vector, unless the others already span it. */
    boolean add(long vector) {
        long rest = vector;
        long coordinates = 1L << rank;
        while (rest != 0) {
            int lead = Long.numberOfLeadingZeros(rest);
            if (reduced[lead] == 0) {
                reduced[lead] = rest;
                reducedCoordinates[lead] = coordinates;
                added[rank++] = vector;
                return true;
            }
            rest ^= reduced[lead];
            coordinates ^= reducedCoordinates[lead];
        }
        return false;
    }

    /** The mask of the added vectors that sum to a vector of their span. */
    long coordinates(long vector) {
        long coordinates = 0;
        for (long rest = vector; rest != 0; ) {
            int lead = Long.numberOfLeadingZeros(rest);
            assert reduced[lead] != 0;
            rest ^= reduced[lead];
            coordinates ^= reducedCoordinates[lead];
        }
        return coordinates;
    }

    /** The sum of the added vectors in a mask. */
    long sum(long coordinates) {
        long sum = 0;
        for (long rest = coordinates; rest != 0; rest &= rest - 1) {
            sum ^= added[Long.numberOfTrailingZeros(rest)];
        }
        return sum;
    }

    /**
     * The dual basis vector, which has an odd overlap with added vector {@code index} and an even one with all others. The
     * basis must span all vectors of {@code rank} bits.
     */
    long dual(int index) {
        long choice = 0;
        for (int bit = 0; bit < rank; bit++) {
            choice |= (coordinates(1L << bit) >>> index & 1) << bit;
        }
        return choice;
    }
}
