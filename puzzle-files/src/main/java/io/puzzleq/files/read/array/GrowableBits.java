package io.puzzleq.files.read.array;

import java.util.Arrays;

/** A sequence of bits that grows as they are set. Unlike a BitSet, it reads and writes 64 bits at any offset. */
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

    /** ORs 64 bits into the sequence at this offset, lowest bit first. */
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

    /** Returns the 64 bits that start at this offset. */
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
