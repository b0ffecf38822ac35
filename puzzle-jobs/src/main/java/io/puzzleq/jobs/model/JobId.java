package io.puzzleq.jobs.model;

import io.puzzleq.jobs.cells.JobLimits;

/** A job's {@code id}. */
public record JobId(String text, Form form) {
    public enum Form {
        STRING,
        INTEGER,
        /** Made up from a file's name, so it doesn't count when two submits are compared. */
        PLACE
    }

    /** The id of a board with no name. A long path loses its start, which says the least. */
    public static JobId ofPosition(String file, long number) {
        String text = file + "#" + number;
        int excess = Math.max(0, text.codePointCount(0, text.length()) - JobLimits.MAX_ID_CHARACTERS);
        return new JobId(text.substring(text.offsetByCodePoints(0, excess)), Form.PLACE);
    }
}
