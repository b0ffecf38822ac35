package io.puzzleq.cli.log;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.jobs.text.UserText;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The format that PUZZLEQ_LOG_FORMAT asks for. A command's own messages use it too, because they share stderr with the
 * log.
 */
public final class LogFormat {
    private static final String CHOICE =
            System.getenv().getOrDefault("PUZZLEQ_LOG_FORMAT", "").strip().toLowerCase(Locale.ROOT);

    private LogFormat() {}

    public static boolean isKnown() {
        return List.of("", "text", "json").contains(CHOICE);
    }

    public static boolean isJson() {
        return CHOICE.equals("json");
    }

    /** @param more numbers stay numbers, and the rest become strings */
    public static String json(Instant time, String level, String logger, String message, Map<String, Object> more) {
        ObjectNode line = JsonNodeFactory.instance
                .objectNode()
                .put("time", time.toString())
                .put("level", level)
                .put("logger", logger)
                .put("message", message);
        more.forEach((key, value) -> {
            if (value instanceof Number number) {
                line.put(key, number.longValue());
            } else {
                line.put(key, value.toString());
            }
        });
        return UserText.escape(line.toString());
    }
}
