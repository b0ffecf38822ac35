package io.puzzleq.jobs.model;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** A field that an answer writes. */
public final class ResultField {
    public static final ResultField ANSWER = new ResultField("answer");

    private final String name;
    private final byte[] prefix;

    /** @param name only ASCII letters */
    public ResultField(String name) {
        this.name = name;
        prefix = (",\"" + name + "\":").getBytes(US_ASCII);
    }

    public String name() {
        return name;
    }

    /** Returns the bytes that precede the field's value in a result. The caller must not change them. */
    public byte[] prefix() {
        return prefix;
    }
}
