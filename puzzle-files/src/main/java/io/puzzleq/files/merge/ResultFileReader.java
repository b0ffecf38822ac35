package io.puzzleq.files.merge;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.json.JsonSupport;
import io.puzzleq.jobs.json.JsonSyntax;
import java.io.IOException;
import java.io.InputStream;

/** Reads a file of results into a merger. It may be JSON Lines, an array, or objects with any layout. */
public final class ResultFileReader {
    private ResultFileReader() {}

    public static void copy(String name, InputStream utf8, ResultMerger merger) throws IOException {
        merger.startFile(name);
        try (JsonParser parser = JsonSupport.FACTORY.createParser(utf8)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
                    continue;
                }
                int line = parser.currentTokenLocation().getLineNr();
                try {
                    merger.accept(requireNonNull(JsonSupport.copy(parser, Integer.MAX_VALUE)), line);
                } catch (InvalidJobException e) {
                    throw new InputException(name + ":" + line + ": " + e.getMessage());
                }
            }
        } catch (JsonProcessingException e) {
            throw new InputException(
                    name + (e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr()) + ": "
                            + JsonSyntax.errorOf(e).message() + "; results are read as JSON Lines");
        }
    }
}
