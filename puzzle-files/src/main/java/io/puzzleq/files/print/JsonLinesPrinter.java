package io.puzzleq.files.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.jobs.text.UserText;
import io.puzzleq.jobs.text.Utf8Bytes;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Prints lines of JSON unchanged, except that invisible characters are escaped on a terminal. */
public final class JsonLinesPrinter implements ResultSink {
    private final OutputStream out;
    private final boolean terminal;
    private long count;

    public JsonLinesPrinter(OutputStream out, boolean terminal) {
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.terminal = terminal;
    }

    @Override
    public void accept(byte[] line) throws IOException {
        out.write(terminal ? UserText.escape(Utf8Bytes.toText(line)).getBytes(UTF_8) : line);
        out.write('\n');
        count++;
    }

    public long count() {
        return count;
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }
}
