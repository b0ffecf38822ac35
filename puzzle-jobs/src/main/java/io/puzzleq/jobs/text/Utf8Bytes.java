package io.puzzleq.jobs.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** Searches and decodes UTF-8 bytes. Searches read eight bytes at a time: see the benchmark of large packed maps. */
public final class Utf8Bytes {
    /** Replaces bytes that are not UTF-8. It is a lone surrogate, which no valid file can contain. */
    public static final char UNDECODABLE = '\uDC80';

    public static final String NOT_UTF_8 = "bytes that are not UTF-8; save the file as UTF-8";

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = LOW_BITS << 7;

    private Utf8Bytes() {}

    /** Returns the first index of an ASCII character, or {@code to} if there is none. */
    public static int indexOf(byte[] text, int from, int to, char wanted) {
        int at = from;
        while (at <= to - 8 && (matchBits((long) WORDS.get(text, at), wanted) & HIGH_BITS) == 0) {
            at += 8;
        }
        while (at < to && text[at] != wanted) {
            at++;
        }
        return at;
    }

    /** Returns the index of the first quote, backslash or line feed, or {@code to} if there is none. */
    public static int endOfPlainString(byte[] text, int from, int to) {
        int at = from;
        for (; at <= to - 8; at += 8) {
            long word = (long) WORDS.get(text, at);
            long found = (matchBits(word, '"') | matchBits(word, '\\') | matchBits(word, '\n')) & HIGH_BITS;
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / 8;
            }
        }
        while (at < to && text[at] != '"' && text[at] != '\\' && text[at] != '\n') {
            at++;
        }
        return at;
    }

    /** Sets the high bit of the first byte that matches, and of none before it. */
    private static long matchBits(long word, char wanted) {
        long differences = word ^ wanted * LOW_BITS;
        return differences - LOW_BITS & ~differences;
    }

    public static boolean isAscii(byte[] text) {
        long all = 0;
        int at = 0;
        for (; at <= text.length - 8; at += 8) {
            all |= (long) WORDS.get(text, at);
        }
        for (; at < text.length; at++) {
            all |= text[at];
        }
        return (all & HIGH_BITS) == 0;
    }

    private static CharsetDecoder decoder() {
        return UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith(String.valueOf(UNDECODABLE));
    }

    public static String toText(byte[] text) {
        try {
            return isAscii(text)
                    ? new String(text, ISO_8859_1)
                    : decoder().decode(ByteBuffer.wrap(text)).toString();
        } catch (CharacterCodingException e) {
            throw new AssertionError(e);
        }
    }

    /** Returns the index at which {@link #toText} first replaced bytes that are not UTF-8, or -1. */
    public static int firstUndecodable(String text) {
        int at = text.indexOf(UNDECODABLE);
        while (at > 0 && Character.isHighSurrogate(text.charAt(at - 1))) {
            at = text.indexOf(UNDECODABLE, at + 1);
        }
        return at;
    }
}
