package io.puzzleq.jobs.text;

import java.util.HexFormat;

/** Quotes and escapes users' text, so that it can't control a terminal or forge a log line. */
public final class UserText {
    private static final int MAX_QUOTED_CHARACTERS = 40;

    private UserText() {}

    /** Returns a short, escaped excerpt in quotes, for a message. */
    public static String quote(String text) {
        String start = truncate(text, MAX_QUOTED_CHARACTERS);
        return "'" + escape(start) + (start.length() < text.length() ? "...'" : "'");
    }

    public static String truncate(String text, int codePoints) {
        return text.length() <= codePoints || text.codePointCount(0, text.length()) <= codePoints
                ? text
                : text.substring(0, text.offsetByCodePoints(0, codePoints));
    }

    /** Writes control, direction and other invisible characters as JSON would, so JSON text stays valid. */
    public static String escape(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(codePoint -> {
            if (isInvisible(codePoint)) {
                for (char unit : Character.toChars(codePoint)) {
                    safe.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
            } else {
                safe.appendCodePoint(codePoint);
            }
        });
        return safe.toString();
    }

    private static boolean isInvisible(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            default -> false;
        };
    }
}
