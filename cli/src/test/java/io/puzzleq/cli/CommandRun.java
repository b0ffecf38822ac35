package io.puzzleq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.puzzleq.cli.output.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;

/** One command, run in this process with real arguments. */
record CommandRun(int status, String out, String err) {
    static final ObjectMapper MAPPER = new ObjectMapper();

    /** With spaces between the arguments. */
    static CommandRun call(String stdin, String arguments) {
        return of(stdin, arguments.split(" "));
    }

    static String pipe(String stdin, String commands) {
        String text = stdin;
        for (String command : commands.split(" \\| ")) {
            text = call(text, command).out();
        }
        return text;
    }

    static List<JsonNode> json(String lines) throws IOException {
        return MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
    }

    static CommandRun of(String stdin, String... arguments) {
        return of(false, stdin, arguments);
    }

    static CommandRun of(boolean screen, String stdin, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(stdin.getBytes(UTF_8)),
                out,
                new PrintStream(err, true, UTF_8),
                screen,
                screen);
        int status = Puzzleq.execute(terminal, arguments);
        return new CommandRun(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
