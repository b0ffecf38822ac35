package io.puzzleq.jobs.text;

import java.util.List;

/** Small pieces of English for messages. */
public final class Phrases {
    private Phrases() {}

    /** Joins words as in "a, b or c". */
    public static String either(List<String> words) {
        int last = words.size() - 1;
        return (last == 0 ? "" : String.join(", ", words.subList(0, last)) + " or ") + words.get(last);
    }
}
