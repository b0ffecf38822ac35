package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.field.UnreadableGrid;
import io.puzzleq.jobs.text.UserText;
import java.util.List;

/**
 * An unreadable grid is written as {@code {"error": reason, "given": text}}. The reason depends on the flags with which it was
 * read, so a worker could not work it out again.
 */
final class UnreadableGridJson {
    private static final int MAX_GIVEN_BYTES = 1 << 20;

    private UnreadableGridJson() {}

    static UnreadableGrid of(byte[] value, InvalidJobException cause) {
        String text = new String(value, ISO_8859_1);
        List<RawJson> members = text.startsWith("{\"error\":") ? new RawJson("", text).children() : null;
        String known = members == null ? null : members.get(0).string();
        if (known != null && value.length <= 8 * MAX_GIVEN_BYTES) {
            return new UnreadableGrid(UserText.truncate(known, 1000), new String(value, UTF_8));
        }
        String reason = cause.error(ParameterSyntax.NONE).message();
        String given = value.length > MAX_GIVEN_BYTES
                ? ""
                : ",\"given\":"
                        + JsonSupport.quoted(
                                text.startsWith("\"")
                                        ? requireNonNullElse(new RawJson("", text).string(), "")
                                        : new String(value, UTF_8));
        return new UnreadableGrid(reason, "{\"error\":" + JsonSupport.quoted(reason) + given + "}");
    }
}
