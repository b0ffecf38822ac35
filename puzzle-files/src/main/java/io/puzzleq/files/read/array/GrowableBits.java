package io.puzzleq.files.read.array;

import java.util.Arrays;

/** A row of bits that grows as they are set. Unlike a BitSet, it takes and gives many at once. */
final class GrowableBits {
    private long[] words = new long[1];
    private boolean empty = true;

    boolean isEmpty() {
        return empty;
    }

    void clear() {
        if (!empty) {
            Arrays.fill(words, 0);
        }
        empty = true;
    }

    /** Sets those of the 64 bits from here on that are 1, the lowest first. */
    void set(int at, long bits) {
        if (bits == 0) {
            return;
        }
        int word = at >>> 6;
        if (word + 1 >= words.length) {
            words = Arrays.copyOf(words, word + word / 2 + 2);
        }
        words[word] |= bits << at;
        words[word + 1] |= bits >>> 1 >>> ~at;
        empty = false;
    }

    /** The 64 bits from here on. */
    long wordAt(int at) {
        return word(at >>> 6) >>> at | word((at >>> 6) + 1) << 1 << ~at;
    }

    int get(int at) {
        return (int) (word(at >>> 6) >>> at) & 1;
    }

    private long word(int index) {
        return index < words.length ? words[index] : 0;
    }
}
