package io.puzzleq.files.read.array;

import io.puzzleq.files.input.BulkInputStream;
import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.options.ValueType;
import io.puzzleq.jobs.text.UserText;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Turns numbers that are written as text, with white space or commas between them, into the bytes of floats or doubles. */
final class TextValues extends BulkInputStream {
    private static final int MAX_NUMBER_CHARACTERS = 64;
    private static final int MAX_GAP_CHARACTERS = 1 << 20;

    private final String name;
    private final InputStream text;
    private final ByteBuffer value;

    TextValues(String name, InputStream text, ValueType type) {
        value = ByteBuffer.allocate(type.bytes()).order(type.order()).limit(0);
        this.name = name;
        this.text = new BufferedInputStream(text);
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
        if (!value.hasRemaining() && !parseNext()) {
            return -1;
        }
        int count = Math.min(length, value.remaining());
        value.get(into, start, count);
        return count;
    }

    private boolean parseNext() throws IOException {
        StringBuilder word = new StringBuilder();
        for (int next = text.read(), gap = 0; next >= 0 && word.length() <= MAX_NUMBER_CHARACTERS; next = text.read()) {
            if (next != ',' && !Character.isWhitespace(next)) {
                word.append((char) next);
            } else if (!word.isEmpty()) {
                break;
            } else if (++gap > MAX_GAP_CHARACTERS) {
                throw InputException.pastLimit(name + ": blank space goes on past the limit of 1,048,576 characters");
            }
        }
        if (word.isEmpty()) {
            return false;
        }
        try {
            double number = Double.parseDouble(word.toString());
            (value.clear().capacity() == Float.BYTES ? value.putFloat((float) number) : value.putDouble(number)).flip();
        } catch (NumberFormatException e) {
            throw new InputException(name + ": " + UserText.quote(word.toString()) + " is not a number");
        }
        return true;
    }
}
