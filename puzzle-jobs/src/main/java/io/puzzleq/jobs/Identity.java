package io.puzzleq.jobs;

import org.jspecify.annotations.Nullable;

/**
 * What a result echoes of its job, as far as that could be read.
 *
 * @param meta JSON on one line
 */
public record Identity(
        @Nullable Id id,
        @Nullable String meta,
        @Nullable Kind kind,
        @Nullable Part part) {
    public static final Identity UNKNOWN = new Identity(null, null, null);

    public Identity(@Nullable Id id, @Nullable String meta, @Nullable Kind kind) {
        this(id, meta, kind, null);
    }
}
