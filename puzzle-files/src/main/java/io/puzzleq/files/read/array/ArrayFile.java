package io.puzzleq.files.read.array;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file of arrays or images. */
public interface ArrayFile extends Closeable {
    /** Returns null at the end. After an {@link InvalidJobException}, it goes on with the next array if there is one. */
    @Nullable
    StoredArray next() throws IOException;

    /** It matters only for a format in which several arrays are decoded together. */
    default void limitCells(long maxCells) {}

    /** Whether the format is one for pictures and scans, whose sides seldom join. A NumPy array is as often a simulation's. */
    default boolean isScan() {
        return true;
    }

    @Override
    default void close() throws IOException {}
}
