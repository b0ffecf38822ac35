package io.puzzleq.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** One line at the bottom of the terminal that is drawn again and again. Any thread may draw it. */
final class StatusLine implements AutoCloseable {
    private static final String ERASE_LINE = "\r\033[K";

    /** Commands write through this terminal, which erases the line first. */
    final Terminal terminal;

    private final PrintStream screen;
    private boolean drawn;
    private boolean midLine;
    private boolean closed;

    /** Unless stderr is a terminal, nothing is drawn. */
    StatusLine(Terminal plain) {
        screen = plain.err();
        closed = !plain.errIsTerminal();
        OutputStream out = plain.outIsTerminal() ? erasingFirst(plain.out()) : plain.out();
        terminal = closed
                ? plain
                : new Terminal(
                        plain.in(),
                        out,
                        new PrintStream(erasingFirst(screen), true, UTF_8),
                        plain.outIsTerminal(),
                        true);
    }

    private OutputStream erasingFirst(OutputStream target) {
        return new FilterOutputStream(target) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                synchronized (StatusLine.this) {
                    erase();
                    target.write(bytes, offset, length);
                    midLine = length == 0 ? midLine : bytes[offset + length - 1] != '\n';
                }
            }
        };
    }

    synchronized void draw(String line) {
        if (!midLine && !closed) {
            screen.print(ERASE_LINE + line);
            screen.flush();
            drawn = true;
        }
    }

    private synchronized void erase() {
        if (drawn) {
            screen.print(ERASE_LINE);
            screen.flush();
            drawn = false;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        erase();
    }
}
