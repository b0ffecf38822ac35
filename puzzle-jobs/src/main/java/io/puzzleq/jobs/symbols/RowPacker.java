package io.puzzleq.jobs.symbols;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Packs rows of text whose two symbols are known, eight cells at a time. See the judge-maps benchmark.
 *
 * @param difference the XOR of the two symbols, or 0 if only the first may occur
 */
record RowPacker(RowLayout layout, int cols, char first, int difference) {
    /*
     * XOR with the first symbol leaves 0 in a byte that has it, and the difference in a byte that has the second. One
     * bit of that difference gives each cell's value. Multiplying those bits by the difference must give the word back,
     * or the text has something else in it. A last multiplication gathers the bits into one byte.
     */

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final long EVERY_OTHER_BYTE = 0x0001_0001_0001_0001L;
    private static final long SEPARATORS = 0xFF00_FF00_FF00_FF00L;
    private static final long GATHER = 0x8040_2010_0804_0201L;
    private static final long GATHER_INTERLEAVED = 0x8008_4004_2002_1001L;

    /** Whether the line that starts here has the layout's ending in its place. */
    boolean endsLine(byte[] text, int from) {
        int end = from + layout.cellBytes(cols);
        return layout.endsInSpace() ? text[end] == ' ' && text[end + 1] == '\n' : text[end] == '\n';
    }

    /**
     * Writes a 1 for each cell that is not the first symbol, with the first cell in the highest bit. Returns false if
     * the text has anything but the two symbols and the separator in their places.
     */
    boolean pack(byte[] text, int from, byte[] packed, int to) {
        int shift = Integer.numberOfTrailingZeros(difference | 0x80);
        if (layout.separator() == 0 && cols >= Byte.SIZE) {
            return packAdjacent(text, from, shift, packed, to) == 0;
        }
        // The last cell has no separator after it, so it is never part of a whole word.
        int wholeBytes = (cols - 1) / Byte.SIZE;
        long wrong = packSeparated(text, from, wholeBytes, shift, packed, to);
        char separator = layout.separator();
        int step = separator == 0 ? 1 : 2;
        int last = 0;
        for (int col = Byte.SIZE * wholeBytes; col < cols; col++) {
            int symbol = text[from + step * col] ^ first;
            int cell = symbol >>> shift & 1;
            wrong |= cell * difference ^ symbol;
            if (step == 2 && col < cols - 1) {
                wrong |= text[from + 2 * col + 1] ^ separator;
            }
            last |= cell << (~col & 7);
        }
        packed[to + wholeBytes] = (byte) last;
        return wrong == 0;
    }

    /** The first and the last eight cells are packed outside the loop, so that a narrow row never enters it. */
    private long packAdjacent(byte[] text, int from, int shift, byte[] packed, int to) {
        int last = (cols - 1) / Byte.SIZE;
        long wrong = packWord(wordAt(text, from), shift, packed, to);
        for (int i = 1; i < last; i++) {
            wrong |= packWord(wordAt(text, from + 8 * i), shift, packed, to + i);
        }
        return wrong | packWord(wordAt(text, from + cols - 8) >>> 8 * (-cols & 7), shift, packed, to + last);
    }

    private long wordAt(byte[] text, int at) {
        return (long) WORDS.get(text, at) ^ first * EACH_BYTE;
    }

    /** Returns 0 unless the word has another symbol in it. */
    private long packWord(long word, int shift, byte[] packed, int at) {
        long cells = word >>> shift & EACH_BYTE;
        packed[at] = (byte) (cells * GATHER >>> 56);
        return cells * difference ^ word;
    }

    private long packSeparated(byte[] text, int from, int count, int shift, byte[] packed, int to) {
        long blank = (layout.separator() << 8 | first) * EVERY_OTHER_BYTE;
        long wrong = 0;
        for (int i = 0; i < count; i++) {
            long left = (long) WORDS.get(text, from + 16 * i) ^ blank;
            long right = (long) WORDS.get(text, from + 16 * i + 8) ^ blank;
            // The right word's cells move into the places of the left word's separators.
            long word = left | right << 8;
            long cells = word >>> shift & EACH_BYTE;
            wrong |= (left | right) & SEPARATORS | cells * difference ^ word;
            packed[to + i] = (byte) (cells * GATHER_INTERLEAVED >>> 56);
        }
        return wrong;
    }
}
