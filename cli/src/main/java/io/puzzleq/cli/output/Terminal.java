package io.puzzleq.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.cli.log.LogFormat;
import io.puzzleq.jobs.text.UserText;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.util.Map;

/** The process's standard streams, and whether each output is a terminal. */
public record Terminal(
        InputStream in, OutputStream out, PrintStream err, boolean outIsTerminal, boolean errIsTerminal) {
    /** Stdout was closed by its reader, as by {@code head}. */
    public static final class OutputClosedException extends IOException {
        private static final long serialVersionUID = 1;

        OutputClosedException(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    /** Java can't tell whether a single stream is a terminal, so the launcher passes that in. */
    public static Terminal ofProcess() {
        OutputStream out = new FileOutputStream(FileDescriptor.out) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                try {
                    super.write(bytes, offset, length);
                } catch (IOException e) {
                    throw String.valueOf(e.getMessage()).contains("pipe") ? new OutputClosedException(e) : e;
                }
            }
        };
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        return new Terminal(
                System.in,
                out,
                err,
                Boolean.getBoolean("puzzleq.screen.out"),
                Boolean.getBoolean("puzzleq.screen.err"));
    }

    public void println(String line) throws IOException {
        byte[] bytes = (line + "\n").getBytes(UTF_8);
        out.write(bytes, 0, bytes.length);
        out.flush();
    }

    /** Prints a line on stderr. The message may quote users' text, which is escaped. */
    public void report(String message) {
        report("INFO", message);
    }

    public void report(String level, String message) {
        err.println(
                LogFormat.isJson()
                        ? LogFormat.json(Instant.now(), level, "puzzleq", message, Map.of())
                        : "puzzleq: " + UserText.escape(message));
    }
}
