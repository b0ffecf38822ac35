package io.puzzleq.jobs.json;

import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.options.ReadOptions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what each member of a JSON record stands for, under the flags for other people's records. */
public record RecordColumns(
        @Nullable String gridField, @Nullable String idField, List<String> metaFields) {
    public static final List<String> JOB_FIELDS = Stream.of(
                    List.of("kind", "grid", "id", "meta"), Kinds.fieldNames(), List.of("random", "part", "whole", "v"))
            .flatMap(Collection::stream)
            .toList();

    private static final Set<String> KNOWN = new HashSet<>(JOB_FIELDS);

    /** A result has these already. */
    private static final Set<String> NOT_ECHOED = Set.of("kind", "grid", "id", "meta", "v");

    public static RecordColumns of(ReadOptions options) {
        String names = options.find(ReadOptions.META_FIELDS);
        return new RecordColumns(
                options.find(ReadOptions.GRID_FIELD),
                options.find(ReadOptions.ID_FIELD),
                names == null
                        ? List.of()
                        : Stream.of(names.split(",")).map(String::strip).toList());
    }

    /** Returns null if the member is no job field. */
    public @Nullable String jobFieldFor(String name) {
        if (name.equals(gridField) || name.equals(idField)) {
            return name.equals(gridField) ? "grid" : "id";
        }
        boolean displaced = gridField != null && name.equals("grid") || idField != null && name.equals("id");
        return KNOWN.contains(name) && !displaced && !metaFields.contains(name) ? name : null;
    }

    public boolean goesIntoMeta(String name) {
        String field = jobFieldFor(name);
        return field == null
                ? gridField != null || KNOWN.contains(name) || metaFields.contains(name)
                : gridField != null && !NOT_ECHOED.contains(field);
    }

    /**
     * Adds members to a job's meta, and never gives a name twice. If the meta is no object, or has another value under one of
     * the names, it goes whole under the name {@code meta}.
     */
    public static @Nullable String mergeMeta(@Nullable String meta, List<RawJson> members) {
        if (members.isEmpty() || meta == null) {
            return members.isEmpty() ? meta : RawJson.object(members);
        }
        List<RawJson> own = meta.startsWith("{") ? new RawJson("", meta).children() : null;
        boolean clashes = own == null
                || own.stream()
                        .anyMatch(one -> !members.contains(one)
                                && members.stream()
                                        .anyMatch(other -> other.name().equals(one.name())));
        List<RawJson> all = new ArrayList<>(own == null || clashes ? List.of(new RawJson("meta", meta)) : own);
        members.stream().filter(member -> !all.contains(member)).toList().forEach(all::add);
        return RawJson.object(all);
    }
}
