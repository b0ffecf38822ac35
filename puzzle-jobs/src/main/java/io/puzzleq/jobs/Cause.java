package io.puzzleq.jobs;

import org.jspecify.annotations.Nullable;

/** What is wrong or in doubt, before a {@link Wording} has said what to do about it. */
public record Cause(String text, @Nullable Remedy remedy) {}
