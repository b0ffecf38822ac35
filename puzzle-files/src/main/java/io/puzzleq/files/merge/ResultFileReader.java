package io.puzzleq.files.merge;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.files.input.InputException;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.json.Json;
import io.puzzleq.jobs.json.JsonSyntax;
import java.io.IOException;
import java.io.InputStream;

/** The results in a text: JSON Lines, an array, or objects printed in any way. */
public final class ResultFileReader {
    private ResultFileReader() {}

    public static void copy(String name, InputStream utf8, ResultSink sink) throws IOException {
        try (JsonParser parser = Json.FACTORY.createParser(utf8)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
                    continue;
                }
                String place = name + ":" + parser.currentTokenLocation().getLineNr();
                try {
                    sink.accept(requireNonNull(Json.copy(parser, Integer.MAX_VALUE)));
                } catch (InvalidJobException | IllegalArgumentException e) {
                    throw new InputException(
                            place
                                    + ": this is not a result. Results come from solve, run, submit --wait or results, as JSON Lines");
                }
            }
        } catch (JsonProcessingException e) {
            throw new InputException(
                    name + (e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr()) + ": "
                            + JsonSyntax.problemOf(e).message() + "; results are read as JSON Lines");
        }
    }
}
