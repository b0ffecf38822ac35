package io.puzzleq.solver.internal.search;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Independent bit vectors of any length over GF(2), numbered in the order in which they were offered. */
final class BitSetBasis {
    private record Row(BitSet vector, BitSet coordinates) {}

    private final Map<Integer, Row> byLowestBit = new HashMap<>();
    private int added;

    /** Returns null if the vector is new. Otherwise it is left out, and the numbers of vectors that sum to zero with it come back. */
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
