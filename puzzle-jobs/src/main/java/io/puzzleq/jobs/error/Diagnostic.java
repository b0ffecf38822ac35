package io.puzzleq.jobs.error;

import org.jspecify.annotations.Nullable;

/** What is wrong or in doubt, before a {@link ParameterSyntax} has said what to do about it. */
public record Diagnostic(String text, @Nullable ParameterHint hint) {}
