package io.puzzleq.jobs.field;

import io.puzzleq.jobs.text.UserText;

/** A field's value as it came. What it means can wait until the job's kind is known. */
public record RawFieldValue(Form form, String text) {
    public enum Form {
        /** After a flag or in a query, where nothing tells a number from a string. */
        TYPED,
        STRING,
        NUMBER,
        BOOLEAN,
        /** A short array of strings, which the text has with commas between them. */
        WORDS,
        /** Any other array, or an object, which the text names. */
        NESTED
    }

    public static RawFieldValue typed(String text) {
        return new RawFieldValue(Form.TYPED, text);
    }

    boolean mayBe(Form wanted) {
        return form == wanted || form == Form.TYPED;
    }

    /** For a message. */
    @Override
    public String toString() {
        return switch (form) {
            case TYPED -> UserText.quote(text);
            case STRING -> "the string " + UserText.quote(text);
            case WORDS -> text.isEmpty() ? "an empty array" : "an array of " + UserText.quote(text);
            case NUMBER, BOOLEAN, NESTED -> UserText.truncate(text, 40);
        };
    }
}
