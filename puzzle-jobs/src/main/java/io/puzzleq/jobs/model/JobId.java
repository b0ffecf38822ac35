package io.puzzleq.jobs.model;

import io.puzzleq.jobs.cells.JobLimits;
import org.jspecify.annotations.Nullable;

/** A job's {@code id}. */
public final class JobId {
    public enum Form {
        STRING,
        INTEGER,
        /** Generated from a file's name and a position in it. Such an id is ignored when two submissions are compared. */
        POSITION
    }

    /** The id's text, or its file's name if it has a position. That text is made on demand, because few outputs show it. */
    private final String name;

    private final long position;
    private final Form form;

    public JobId(String text, Form form) {
        this(text, 0, form);
    }

    private JobId(String name, long position, Form form) {
        this.name = name;
        this.position = position;
        this.form = form;
    }

    /** Returns the id of a board with no name. Its number counts from 1. */
    public static JobId ofPosition(String file, long number) {
        assert number > 0;
        return new JobId(file, number, Form.POSITION);
    }

    /** A path that is too long loses its start, which is the least informative part. */
    public String text() {
        if (position == 0) {
            return name;
        }
        String text = name + "#" + position;
        int excess = Math.max(0, text.codePointCount(0, text.length()) - JobLimits.MAX_ID_CHARACTERS);
        return text.substring(text.offsetByCodePoints(0, excess));
    }

    public Form form() {
        return form;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JobId id && form == id.form && text().equals(id.text());
    }

    @Override
    public int hashCode() {
        return text().hashCode();
    }

    @Override
    public String toString() {
        return text();
    }
}
