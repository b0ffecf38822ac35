package io.puzzleq.jobs.print;

import java.io.IOException;

/** Takes results, each as its JSON. */
public interface ResultSink {
    void accept(byte[] result) throws IOException;

    /** The next job in input order has no result. */
    default void skip() throws IOException {}

    /** No result may come for a while. */
    default void flush() throws IOException {}
}
