package io.puzzleq.ingest.http;

import io.puzzleq.jobs.error.ParameterSyntax;
import org.jspecify.annotations.Nullable;

/** Spells parameters as parts of a query. */
enum QuerySyntax implements ParameterSyntax {
    INSTANCE;

    @Override
    public String format(String parameter, @Nullable String value) {
        return "?" + parameter + (value == null ? "" : "=" + value);
    }
}
