package io.puzzleq.files.print;

import java.io.IOException;

/** Takes results, each as its JSON. */
public interface ResultSink {
    void accept(byte[] result) throws IOException;

    /** Called in place of {@link #accept} when the next job in input order has no result. */
    default void skip() throws IOException {}

    /** Called when the next result may take a while. */
    default void flush() throws IOException {}

    /** Sends results to {@code target}, but flushes {@code output}, because that is how a client that has gone is noticed. */
    static ResultSink flushing(ResultSink output, ResultSink target) {
        return new ResultSink() {
            @Override
            public void accept(byte[] result) throws IOException {
                target.accept(result);
            }

            @Override
            public void flush() throws IOException {
                output.flush();
            }
        };
    }
}
