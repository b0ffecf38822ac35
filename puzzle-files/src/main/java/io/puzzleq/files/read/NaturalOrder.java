package io.puzzleq.files.read;

import java.util.Locale;
import java.util.regex.Pattern;

/** Orders names as people count, so that slice2 comes before slice10. */
final class NaturalOrder {
    private static final Pattern NUMBER = Pattern.compile("0*(\\d+)");

    private NaturalOrder() {}

    static int compare(String one, String other) {
        int order = key(one).compareTo(key(other));
        return order != 0 ? order : one.compareTo(other);
    }

    /** Each number gets its length before it, so that a shorter one sorts first. */
    private static String key(String name) {
        return NUMBER.matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(number -> (1000 + number.group(1).length()) + number.group(1));
    }
}
