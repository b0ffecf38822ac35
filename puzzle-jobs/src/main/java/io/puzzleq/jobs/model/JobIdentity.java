package io.puzzleq.jobs.model;

import org.jspecify.annotations.Nullable;

/**
 * What a result echoes of its job, as far as that could be read.
 *
 * @param meta JSON on one line
 */
public record JobIdentity(
        @Nullable JobId id,
        @Nullable String meta,
        @Nullable Kind kind,
        @Nullable Part part) {
    public static final JobIdentity UNKNOWN = new JobIdentity(null, null, null);

    public JobIdentity(@Nullable JobId id, @Nullable String meta, @Nullable Kind kind) {
        this(id, meta, kind, null);
    }
}
