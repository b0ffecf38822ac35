package io.puzzleq.jobs.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.text.Phrases;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The registry of the kinds that {@code kinds.txt} names. It avoids ServiceLoader, which would open every jar of the
 * distribution at each start.
 */
public final class Kinds {
    public static final List<Kind> ALL = load();

    private static final List<String> NAMES = ALL.stream().map(Kind::toString).toList();

    public static final Field<Kind> FIELD = new Field<>(
            "kind",
            FieldType.choice(Kind.class, "KIND", NAMES, Kinds::find),
            null,
            Phrases.either(NAMES) + ", for jobs that don't say.");

    public static final ParameterHint KIND_HINT = new ParameterHint("", FIELD.name(), NAMES);

    /** The first kind with layers, if there is one. */
    public static final @Nullable Kind LAYERED =
            ALL.stream().filter(Kind::hasLayers).findFirst().orElse(null);

    /** Several kinds may have a field of the same name, each with its own type and default. */
    private static final Map<String, List<Field<?>>> FIELDS = ALL.stream()
            .flatMap(kind -> kind.fields().stream())
            .collect(Collectors.groupingBy(Field::name, LinkedHashMap::new, Collectors.toList()));

    private Kinds() {}

    private static List<Kind> load() {
        try (InputStream list = requireNonNull(Kinds.class.getResourceAsStream("/io/puzzleq/jobs/kinds.txt"))) {
            List<Kind> kinds = new ArrayList<>();
            for (String name : new String(list.readAllBytes(), UTF_8).lines().toList()) {
                kinds.add(Class.forName(name)
                        .asSubclass(Kind.class)
                        .getConstructor()
                        .newInstance());
            }
            return List.copyOf(kinds);
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("kinds.txt names a class that can't be loaded", e);
        }
    }

    /** Finds a kind by name, in any letter case, and with _ in place of -. */
    public static @Nullable Kind find(String text) {
        for (Kind kind : ALL) {
            if (kind.toString().equalsIgnoreCase(text.replace('_', '-'))) {
                return kind;
            }
        }
        return null;
    }

    /** Suggests the kind with layers, for input that may have been meant as a volume. */
    public static @Nullable ParameterHint layeredKindHint(String purpose) {
        return LAYERED == null ? null : new ParameterHint(purpose, FIELD.name(), List.of(LAYERED.toString()));
    }

    public static Set<String> fieldNames() {
        return Collections.unmodifiableSet(FIELDS.keySet());
    }

    /** Returns each kind's field of that name. */
    public static List<Field<?>> fieldsNamed(String name) {
        return FIELDS.getOrDefault(name, List.of());
    }

    /** Returns the first kind that matches the board with exactly this certainty, or null. */
    public static @Nullable Kind firstMatching(Kind.TextFeatures board, Kind.Match match) {
        return ALL.stream()
                .filter(kind -> kind.match(board) == match)
                .findFirst()
                .orElse(null);
    }
}
