package io.puzzleq.jobs.model;

import io.puzzleq.jobs.cells.JobLimits;

/** A job's {@code id}. */
public record JobId(String text, Form form) {
    public enum Form {
        STRING,
        INTEGER,
        /**
         * Generated from a file's name and a position in it. Such an id is ignored when two submissions are compared.
         */
        POSITION
    }

    /**
     * Returns the id of a board with no name. A path that is too long loses its start, which is the least informative
     * part.
     */
    public static JobId ofPosition(String file, long number) {
        String text = file + "#" + number;
        if (text.length() <= JobLimits.MAX_ID_CHARACTERS) {
            return new JobId(text, Form.POSITION);
        }
        int excess = Math.max(0, text.codePointCount(0, text.length()) - JobLimits.MAX_ID_CHARACTERS);
        return new JobId(text.substring(text.offsetByCodePoints(0, excess)), Form.POSITION);
    }
}
