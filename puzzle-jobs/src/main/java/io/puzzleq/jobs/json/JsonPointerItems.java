package io.puzzleq.jobs.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Iterates over the array or object that a JSON Pointer names, in each JSON document of a stream. */
public final class JsonPointerItems {
    private static final int MAX_ITEM_BYTES = 48 << 20;

    /**
     * @param json null if the item is past the limit of 48 MiB
     * @param key the item's name, if it is a member of an object
     */
    public record Item(byte @Nullable [] json, @Nullable String key, long line) {}

    /** The text is not JSON from this line on. */
    public static final class MalformedJsonException extends IOException {
        private static final long serialVersionUID = 1;

        public final long line;

        private MalformedJsonException(String message, long line) {
            super(message);
            this.line = line;
        }
    }

    private final JsonParser parser;
    private final String pointer;
    private boolean inside;
    private boolean found;

    public JsonPointerItems(InputStream text, String pointer) throws IOException {
        parser = JsonSupport.FACTORY.createParser(text);
        this.pointer = pointer.endsWith("/") ? pointer.substring(0, pointer.length() - 1) : pointer;
    }

    public boolean wasFound() {
        return found;
    }

    public @Nullable Item next() throws IOException {
        try {
            for (JsonToken token = parser.nextValue(); token != null; token = parser.nextValue()) {
                if (token.isStructEnd()) {
                    inside = false;
                } else if (inside) {
                    return item();
                } else if (token.isStructStart()) {
                    String path = parser.getParsingContext().pathAsPointer().toString();
                    inside = path.equals(pointer);
                    found |= inside;
                    if (!inside && !pointer.startsWith(path + "/")) {
                        parser.skipChildren();
                    }
                }
            }
            return null;
        } catch (JsonProcessingException e) {
            throw new MalformedJsonException(
                    JsonSyntax.errorOf(e).message(), parser.currentLocation().getLineNr());
        }
    }

    private Item item() throws IOException {
        String key = parser.currentName();
        long line = parser.currentTokenLocation().getLineNr();
        int depth = parser.getParsingContext().getNestingDepth()
                - (parser.currentToken().isStructStart() ? 1 : 0);
        byte[] json = JsonSupport.copy(parser, MAX_ITEM_BYTES);
        while (parser.getParsingContext().getNestingDepth() > depth) {
            parser.nextToken();
        }
        return new Item(json, key, line);
    }
}
