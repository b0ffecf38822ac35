package io.puzzleq.ingest.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.javalin.http.Context;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.text.UserText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/**
 * A request's query parameters. An unknown or repeated one is refused, because a misspelt parameter must not silently
 * change an answer.
 */
final class QueryParameters {
    private final Map<String, String> values = new HashMap<>();

    /** The flags' spellings, such as {@code time-limit-ms}, work too. */
    QueryParameters(Context context, List<Parameter> known) {
        decode(context).forEach((given, list) -> {
            String name = known.stream()
                    .map(Parameter::name)
                    .filter(each -> each.equals(given) || Parameter.dashed(each).equals(given))
                    .findFirst()
                    .orElseThrow(() -> new HttpProblemException(
                            400,
                            "unknown parameter " + UserText.quote(given)
                                    + (known.isEmpty()
                                            ? "; this route takes none"
                                            : "; the parameters are "
                                                    + known.stream()
                                                            .map(Parameter::name)
                                                            .collect(joining(", ")))));
            if (list.size() != 1 || values.put(name, list.get(0)) != null) {
                throw new HttpProblemException(400, "the parameter " + name + " must have one value");
            }
        });
    }

    /** Refuses any parameter, for a route that takes none. */
    static void requireNone(Context context) {
        new QueryParameters(context, List.of());
    }

    /** Javalin's own decoding silently drops a parameter with a bad escape, so this uses Jetty's. */
    private static Map<String, List<String>> decode(Context context) {
        Fields query = new Fields(true);
        String text = requireNonNullElse(context.queryString(), "");
        try {
            UrlEncoded.decodeUtf8To(text, 0, text.length(), query);
        } catch (IllegalArgumentException e) {
            throw new HttpProblemException(400, "the query " + UserText.quote(text) + " is not percent-encoded UTF-8");
        }
        return query.toMultiMap();
    }

    Map<String, String> given() {
        return values;
    }

    <T> @Nullable T find(Field<T> field) {
        return field.findIn(values);
    }

    /** For a field with a default. */
    <T> T get(Field<T> field) {
        return requireNonNull(find(field));
    }

    ReadOptions readOptions(Consumer<String> onNote) {
        return ReadOptions.of(values, QuerySyntax.INSTANCE, note -> onNote.accept(QuerySyntax.INSTANCE.describe(note)));
    }
}
