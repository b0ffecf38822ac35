package io.puzzleq.jobs.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.model.CellLabels;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads back the large fields of a result that counts regions. */
public final class RegionResultDecoder {
    private RegionResultDecoder() {}

    public interface RegionSink {
        /** @param values one for each path; "" where the region has no such value */
        void accept(String[] values) throws IOException;
    }

    /** A node in the tree of requested paths. */
    private static final class PathNode {
        final Map<String, PathNode> members = new HashMap<>();
        int slot = -1;
    }

    /**
     * Returns whether the result has a list of regions at all.
     *
     * @param paths such as {@code box.row.start}
     */
    public static boolean forEachRegion(byte[] result, List<String> paths, RegionSink sink) throws IOException {
        PathNode root = new PathNode();
        for (int slot = 0; slot < paths.size(); slot++) {
            PathNode node = root;
            for (String name : paths.get(slot).split("\\.")) {
                node = node.members.computeIfAbsent(name, key -> new PathNode());
            }
            node.slot = slot;
        }
        String[] values = new String[paths.size()];
        try (JsonParser parser = JsonSupport.FACTORY.createParser(result)) {
            boolean found = skipToArray(parser, "regions");
            while (found && parser.nextToken() == JsonToken.START_OBJECT) {
                Arrays.fill(values, "");
                collect(parser, root, values);
                sink.accept(values);
            }
            return found;
        }
    }

    private static void collect(JsonParser parser, PathNode node, String[] values) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            PathNode member = node.members.get(name);
            if (parser.nextToken() == JsonToken.START_OBJECT && member != null) {
                collect(parser, member, values);
            } else if (member != null && member.slot >= 0) {
                values[member.slot] = parser.getText();
            }
            parser.skipChildren();
        }
    }

    /** Returns null if the result has no labels. */
    public static @Nullable CellLabels labels(byte[] result) throws IOException {
        try (JsonParser parser = JsonSupport.FACTORY.createParser(result)) {
            if (!skipToArray(parser, "labels")) {
                return null;
            }
            LongStream.Builder numbers = LongStream.builder();
            int[] arraysByDepth = new int[JobLimits.MAX_JSON_DEPTH + 1];
            for (int depth = 1; depth > 0; ) {
                JsonToken token = parser.nextToken();
                if (token == JsonToken.START_ARRAY) {
                    arraysByDepth[++depth]++;
                } else if (token == JsonToken.END_ARRAY) {
                    depth--;
                } else {
                    numbers.add(parser.getIntValue());
                }
            }
            long[] labels = numbers.build().toArray();
            int layers = arraysByDepth[3] == 0 ? 0 : arraysByDepth[2];
            int rows = arraysByDepth[layers == 0 ? 2 : 3];
            Size size = new Size(layers, rows / Math.max(1, layers), labels.length / Math.max(1, rows));
            if (labels.length == 0 || size.cells() != labels.length) {
                throw new JsonParseException(parser, "a result's labels are no rectangle");
            }
            return new CellLabels(size, true, sink -> sink.accept(LongBuffer.wrap(labels)));
        }
    }

    private static boolean skipToArray(JsonParser parser, String field) throws IOException {
        parser.nextToken();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals(field)) {
                return true;
            }
            parser.skipChildren();
        }
        return false;
    }
}
