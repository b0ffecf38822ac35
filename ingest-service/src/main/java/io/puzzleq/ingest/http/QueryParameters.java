package io.puzzleq.ingest.http;

import static java.util.Objects.requireNonNull;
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
import org.jspecify.annotations.Nullable;

/** A request's query parameters. An unknown or repeated one is refused: a misspelt wrap must not change an answer. */
final class QueryParameters {
    private final Map<String, String> values = new HashMap<>();

    /** The flags' spellings, such as {@code time-limit-ms}, work too. */
    QueryParameters(Context context, List<Parameter> known) {
        this(context.queryParamMap(), known);
    }

    private QueryParameters(Map<String, List<String>> query, List<Parameter> known) {
        query.forEach((given, list) -> {
            String name = known.stream()
                    .map(Parameter::name)
                    .filter(each -> each.equals(given) || Parameter.dashed(each).equals(given))
                    .findFirst()
                    .orElseThrow(() -> new HttpProblemException(
                            400,
                            "unknown parameter " + UserText.quote(given) + "; the parameters are "
                                    + known.stream().map(Parameter::name).collect(joining(", "))));
            if (list.size() != 1 || values.put(name, list.get(0)) != null) {
                throw new HttpProblemException(400, "the parameter " + name + " must have one value");
            }
        });
    }

    /** For routes that the first release served whatever the query. */
    static QueryParameters ignoringUnknown(Context context, List<Parameter> known) {
        Map<String, List<String>> given = new HashMap<>(context.queryParamMap());
        given.keySet().retainAll(known.stream().map(Parameter::name).toList());
        return new QueryParameters(given, known);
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
