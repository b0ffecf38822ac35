package io.puzzleq.jobs.field;

import io.puzzleq.jobs.text.UserText;

/** A field's value before it is parsed, which may have to wait until the job's kind is known. */
public record RawFieldValue(Form form, String text) {
    public enum Form {
        /** From a flag or a query, where numbers and strings look alike. */
        UNTYPED,
        STRING,
        NUMBER,
        BOOLEAN,
        /** A short array of strings. The text has them joined by commas. */
        WORDS,
        /** Any other array, or an object. The text only says which of the two it is. */
        NESTED
    }

    public static RawFieldValue untyped(String text) {
        return new RawFieldValue(Form.UNTYPED, text);
    }

    boolean mayBe(Form wanted) {
        return form == wanted || form == Form.UNTYPED;
    }

    /** Describes the value for an error message. */
    @Override
    public String toString() {
        return switch (form) {
            case UNTYPED -> UserText.quote(text);
            case STRING -> "the string " + UserText.quote(text);
            case WORDS -> text.isEmpty() ? "an empty array" : "an array of " + UserText.quote(text);
            case NUMBER, BOOLEAN, NESTED -> UserText.truncate(text, 40);
        };
    }
}
