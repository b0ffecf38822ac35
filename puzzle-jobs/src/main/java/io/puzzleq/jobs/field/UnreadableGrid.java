package io.puzzleq.jobs.field;

/**
 * The value of a field that should be a grid and is not, where that doesn't make the job invalid.
 *
 * @param json the value as the job is written with it
 */
public record UnreadableGrid(String reason, String json) {}
