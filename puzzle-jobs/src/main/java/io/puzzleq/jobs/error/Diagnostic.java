package io.puzzleq.jobs.error;

import org.jspecify.annotations.Nullable;

/** The text of an error or a note, with a hint that a {@link ParameterSyntax} has yet to put into words. */
public record Diagnostic(String text, @Nullable ParameterHint hint) {}
