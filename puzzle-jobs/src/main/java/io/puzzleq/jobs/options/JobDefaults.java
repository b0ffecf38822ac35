package io.puzzleq.jobs.options;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.field.RawFieldValue;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The field values that flags give to jobs which don't set them. A job's own fields win, and a flag is skipped for a
 * kind that it doesn't fit.
 */
public final class JobDefaults {
    public static final List<Parameter> JOB_FIELDS = Parameter.ofKinds(Kind::fields);

    public static final List<Parameter> PARAMETERS = Stream.concat(
                    Stream.of(Parameter.of(Kinds.FIELD)), JOB_FIELDS.stream())
            .toList();

    private final @Nullable Kind kind;
    private final Map<String, RawFieldValue> rawValues = new LinkedHashMap<>();
    private final Map<Kind, Map<Field<?>, Object>> givenByKind = new IdentityHashMap<>();
    private final Map<Kind, FieldValues> byKind = new IdentityHashMap<>();

    /**
     * Uses only the parameters in {@link #PARAMETERS}. Throws {@link InvalidJobException} for a value that fits no
     * kind, or doesn't fit the kind that is named.
     */
    JobDefaults(Map<String, String> parameters, BiFunction<Kind, FieldValues, FieldValues> adjust) {
        String named = parameters.get(Kinds.FIELD.name());
        kind = named == null ? null : Kinds.FIELD.parse(RawFieldValue.untyped(named));
        for (Parameter parameter : JOB_FIELDS) {
            String text = parameters.get(parameter.name());
            if (text != null) {
                Field<?> ofKind = kind == null ? null : kind.field(parameter.name());
                Field.checkAnyAccepts(
                        ofKind == null ? parameter.fields() : List.of(ofKind), RawFieldValue.untyped(text));
                rawValues.put(parameter.name(), RawFieldValue.untyped(text));
            }
        }
        for (Kind each : Kinds.ALL) {
            givenByKind.put(each, parseFor(each));
            FieldValues values = FieldValues.DEFAULTS;
            for (Map.Entry<Field<?>, Object> value : givenFor(each).entrySet()) {
                values = values.with(value.getKey(), value.getValue());
            }
            byKind.put(each, adjust.apply(each, values));
        }
    }

    /** Returns the values that the flags set for this kind, including those that equal their default. */
    public Map<Field<?>, Object> givenFor(Kind of) {
        return requireNonNull(givenByKind.get(of));
    }

    private Map<Field<?>, Object> parseFor(Kind of) {
        Map<Field<?>, Object> values = new LinkedHashMap<>();
        for (Map.Entry<String, RawFieldValue> flag : rawValues.entrySet()) {
            if (fits(flag, of)) {
                Field<?> field = requireNonNull(of.field(flag.getKey()));
                values.put(field, field.parse(flag.getValue()));
            }
        }
        return Collections.unmodifiableMap(values);
    }

    private static boolean fits(Map.Entry<String, RawFieldValue> flag, Kind kind) {
        Field<?> field = kind.field(flag.getKey());
        return field != null && field.accepts(flag.getValue());
    }

    public @Nullable Kind kind() {
        return kind;
    }

    /** Returns the most states among the kinds that a job may have. */
    int maxStates() {
        return (kind == null ? Kinds.ALL : List.of(kind))
                .stream().mapToInt(each -> each.states(valuesFor(each))).max().orElse(2);
    }

    public FieldValues valuesFor(Kind of) {
        return requireNonNull(byKind.get(of));
    }

    /** Returns the names of the flags that were given for job fields. */
    Set<String> givenNames() {
        return rawValues.keySet();
    }
}
