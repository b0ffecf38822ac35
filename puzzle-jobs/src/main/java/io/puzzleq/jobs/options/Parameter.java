package io.puzzleq.jobs.options;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A command-line flag, and the query parameter that does the same.
 *
 * @param fields each kind's field of this name
 */
public record Parameter(List<Field<?>> fields, String help) {
    public static Parameter of(Field<?> field) {
        return new Parameter(List.of(field), field.help() + defaults(List.of(defaultText(field))));
    }

    @SafeVarargs
    public static List<Parameter> join(List<Parameter>... lists) {
        List<Parameter> all = new ArrayList<>();
        for (List<Parameter> list : lists) {
            all.addAll(list);
        }
        return List.copyOf(all);
    }

    /** Returns one parameter for each distinct name among the kinds' fields. */
    public static List<Parameter> ofKinds(Function<Kind, List<Field<?>>> fieldsOf) {
        Map<String, Map<Kind, Field<?>>> byName = new LinkedHashMap<>();
        for (Kind kind : Kinds.ALL) {
            for (Field<?> field : fieldsOf.apply(kind)) {
                byName.computeIfAbsent(field.name(), name -> new LinkedHashMap<>())
                        .put(kind, field);
            }
        }
        return byName.values().stream().map(Parameter::shared).toList();
    }

    /** Kinds whose fields have the same help text are listed together. */
    private static Parameter shared(Map<Kind, Field<?>> byKind) {
        Map<String, List<Kind>> byHelp = new LinkedHashMap<>();
        byKind.forEach((kind, field) ->
                byHelp.computeIfAbsent(field.help(), help -> new ArrayList<>()).add(kind));
        StringJoiner all = new StringJoiner(" ");
        byHelp.forEach((help, kinds) -> {
            List<String> defaultTexts = kinds.stream()
                    .map(kind -> defaultText(requireNonNull(byKind.get(kind))))
                    .toList();
            List<String> each = Set.copyOf(defaultTexts).size() == 1
                    ? defaultTexts.subList(0, 1)
                    : IntStream.range(0, kinds.size())
                            .mapToObj(i -> defaultTexts.get(i) + " for " + kinds.get(i))
                            .toList();
            all.add("(" + kinds.stream().map(Kind::toString).collect(Collectors.joining(", ")) + ") " + help
                    + defaults(each));
        });
        return new Parameter(List.copyOf(byKind.values()), all.toString());
    }

    private static String defaultText(Field<?> field) {
        Object value = field.defaultValue();
        return value == null || value.equals(false) ? "" : FieldType.format(value);
    }

    private static String defaults(List<String> values) {
        return values.contains("") ? "" : " Default: " + String.join(", ", values) + ".";
    }

    public String name() {
        return fields.get(0).name();
    }

    /** Turns {@code timeLimitMs} into {@code time-limit-ms}. */
    public static String dashed(String name) {
        StringBuilder dashed = new StringBuilder();
        for (char c : name.toCharArray()) {
            dashed.append(Character.isUpperCase(c) ? "-" : "").append(Character.toLowerCase(c));
        }
        return dashed.toString();
    }

    /** Returns the value's placeholder in help, or "" if the parameter has no value. */
    public String label() {
        return fields.stream().map(field -> field.type().label()).distinct().collect(Collectors.joining("|"));
    }

    public List<String> choices() {
        return fields.stream()
                .flatMap(field -> field.type().choices().stream())
                .distinct()
                .toList();
    }

    public String schema() {
        List<String> schemas =
                fields.stream().map(field -> field.type().schema()).distinct().toList();
        return schemas.size() == 1 ? schemas.get(0) : "{\"anyOf\":[" + String.join(",", schemas) + "]}";
    }
}
