package io.puzzleq.files.read.text;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Cuts a text file into boards. */
interface BoardSplitter {
    @Nullable
    TextBoard next() throws IOException;
}
