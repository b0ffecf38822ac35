package io.puzzleq.files.read.array;

import java.io.IOException;
import java.util.List;

/**
 * A board or a volume in a file, whose values have not been read yet.
 *
 * @param name starts its job's id
 * @param location starts its job's error
 * @param sides its layers if it has any, then its rows and columns. They may be past the limits
 * @param continuesStack whether it is a further board of the same array or image, and so has the same two values
 */
public record StoredArray(String name, String location, List<Long> sides, boolean continuesStack, Loader loader) {
    /** Throws {@link InvalidJobException} for a fault that spoils only this job. */
    public interface Loader {
        /** Is called for each layer in order, with the same sink. */
        ValueSink.Layout load(int layer, ValueSink sink) throws IOException;
    }
}
