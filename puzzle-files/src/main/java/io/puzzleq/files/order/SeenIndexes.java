package io.puzzleq.files.order;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** The set of a batch's indexes that have been seen. Its memory grows only with the gaps. */
public final class SeenIndexes {
    private static final int BLOCK = 1 << 14;

    private final BitSet fullBlocks = new BitSet();
    private final Map<Integer, BitSet> openBlocks = new HashMap<>();

    /** Returns false if the index has been seen before. */
    public boolean add(long index) {
        int number = (int) (index / BLOCK);
        int bit = (int) (index % BLOCK);
        BitSet block = fullBlocks.get(number) ? null : openBlocks.computeIfAbsent(number, key -> new BitSet(BLOCK));
        if (block == null || block.get(bit)) {
            return false;
        }
        block.set(bit);
        if (block.length() == BLOCK && block.nextClearBit(0) == BLOCK) {
            fullBlocks.set(number);
            openBlocks.remove(number);
        }
        return true;
    }

    /** Returns the lowest index from the given one on that has not been seen. */
    public long nextUnseen(long from) {
        long index = from;
        while (true) {
            int number = fullBlocks.nextClearBit((int) (index / BLOCK));
            index = Math.max(index, (long) number * BLOCK);
            BitSet block = openBlocks.get(number);
            int bit = block == null ? (int) (index % BLOCK) : block.nextClearBit((int) (index % BLOCK));
            index = (long) number * BLOCK + bit;
            if (bit < BLOCK) {
                return index;
            }
        }
    }
}
