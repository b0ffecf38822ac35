package io.puzzleq.ingest.http;

import io.puzzleq.jobs.Wording;
import org.jspecify.annotations.Nullable;

/** Spells parameters as parts of a query. */
enum QueryWording implements Wording {
    INSTANCE;

    @Override
    public String spell(String parameter, @Nullable String value) {
        return "?" + parameter + (value == null ? "" : "=" + value);
    }
}
