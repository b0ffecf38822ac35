package io.puzzleq.solver.internal.search;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A basis of bit vectors of any length over GF(2). Vectors are numbered in the order of the calls to {@link #add}. */
final class BitSetBasis {
    private record Row(BitSet vector, BitSet coordinates) {}

    private final Map<Integer, Row> byLowestBit = new HashMap<>();
    private int added;

    /**
     * Adds a vector that is independent of the others, and returns null. A dependent vector is left out but still gets a
     * number, and the result is then the numbers of a set of vectors, including it, that sum to zero.
     */
    @Nullable
    BitSet add(BitSet vector) {
        Row row = reduce(vector);
        row.coordinates.set(added++);
        if (row.vector.isEmpty()) {
            return row.coordinates;
        }
        byLowestBit.put(row.vector.nextSetBit(0), row);
        return null;
    }

    /** The numbers of vectors that sum to this one, or null if none do. */
    @Nullable
    BitSet coordinates(BitSet vector) {
        Row row = reduce(vector);
        return row.vector.isEmpty() ? row.coordinates : null;
    }

    private Row reduce(BitSet vector) {
        Row rest = new Row((BitSet) vector.clone(), new BitSet());
        for (Row known = byLowestBit.get(vector.nextSetBit(0));
                known != null;
                known = byLowestBit.get(rest.vector.nextSetBit(0))) {
            rest.vector.xor(known.vector);
            rest.coordinates.xor(known.coordinates);
        }
        return rest;
    }
}
