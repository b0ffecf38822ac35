package io.puzzleq.jobs.model;

import org.jspecify.annotations.Nullable;

/**
 * The fields of a job that its result echoes, as far as they could be read.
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
