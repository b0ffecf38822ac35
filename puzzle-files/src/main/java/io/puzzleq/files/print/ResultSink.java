package io.puzzleq.files.print;

import java.io.IOException;

/** Takes results, each as its JSON. */
public interface ResultSink {
    void accept(byte[] result) throws IOException;

    /** The next job in input order has no result. */
    default void skip() throws IOException {}

    /** No result may come for a while. */
    default void flush() throws IOException {}

    /** A taker whose waits still flush the final output, which is how a client that has gone is noticed. */
    static ResultSink flushing(ResultSink output, ResultSink taker) {
        return new ResultSink() {
            @Override
            public void accept(byte[] result) throws IOException {
                taker.accept(result);
            }

            @Override
            public void flush() throws IOException {
                output.flush();
            }
        };
    }
}
