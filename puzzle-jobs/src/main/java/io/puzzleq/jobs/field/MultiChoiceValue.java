package io.puzzleq.jobs.field;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A subset of a field's allowed words. JSON has {@code "all"}, {@code "none"} or an array, and a flag has commas
 * between words.
 *
 * @param words in the order in which the field declares them
 */
public record MultiChoiceValue(List<String> words, boolean isAll) {
    public static FieldType<MultiChoiceValue> type(String label, List<String> all) {
        List<String> choices =
                Stream.concat(Stream.of("all", "none"), all.stream()).toList();
        return new FieldType<>(
                MultiChoiceValue.class,
                label,
                choices,
                "all, none, or some of " + String.join(",", all),
                "{\"type\":\"string\",\"enum\":[\"" + String.join("\",\"", allSubsets(all)) + "\"]}",
                raw -> parse(raw, all));
    }

    private static List<String> allSubsets(List<String> all) {
        List<String> allSubsets = new ArrayList<>(List.of("all", "none"));
        for (int set = 1; set < (1 << all.size()) - 1; set++) {
            allSubsets.add(
                    BitSet.valueOf(new long[] {set}).stream().mapToObj(all::get).collect(Collectors.joining(",")));
        }
        return allSubsets;
    }

    private static @Nullable MultiChoiceValue parse(RawFieldValue raw, List<String> all) {
        String text = raw.text().toLowerCase(Locale.ROOT);
        boolean isArray = raw.form() == RawFieldValue.Form.WORDS;
        if (!isArray && !raw.mayBe(RawFieldValue.Form.STRING)) {
            return null;
        }
        List<String> named = text.equals(isArray ? "" : "none")
                ? List.of()
                : !isArray && text.equals("all") ? all : List.of(text.split(", *", -1));
        return all.containsAll(named)
                ? new MultiChoiceValue(all.stream().filter(named::contains).toList(), named.containsAll(all))
                : null;
    }

    public String toJson() {
        return isAll || words.isEmpty() ? "\"" + this + "\"" : "[\"" + String.join("\",\"", words) + "\"]";
    }

    @Override
    public String toString() {
        return isAll ? "all" : words.isEmpty() ? "none" : String.join(",", words);
    }
}
