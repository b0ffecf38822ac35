package io.puzzleq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.cli.output.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;

/** A command that has run in the test's own process. It is in this package to reach the program's entry point. */
public record InProcessCommand(int status, String out, String err) {
    public static InProcessCommand run(List<String> arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(InputStream.nullInputStream(), out, new PrintStream(err, true, UTF_8), false, false);
        int status = Puzzleq.execute(terminal, arguments.toArray(String[]::new));
        return new InProcessCommand(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    public InProcessCommand expect(int wanted) {
        assertThat(status).as("the exit status, after: %s", err).isEqualTo(wanted);
        return this;
    }
}
