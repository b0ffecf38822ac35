package io.puzzleq.jobs.json;

import com.fasterxml.jackson.core.JsonParser;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.options.JobDefaults;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a rejected job's own text may lack: the id and kind that its file gave it, and the flags that it was read with.
 * It is stored in a header, so that the text itself stays unchanged.
 */
public record RejectedJobContext(JobIdentity identity, Map<String, String> flags) {
    public byte[] toBytes() {
        return new JsonBuffer().write(json -> {
            json.put('{');
            json.putIdentity(identity);
            flags.forEach((name, value) -> {
                json.putName("--" + name);
                json.putString(value);
            });
            json.put('}');
        });
    }

    /** Returns null for a header that is absent or unreadable, because any client can write any header. */
    public static @Nullable RejectedJobContext parse(byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        JobId id = null;
        String meta = null;
        Kind kind = null;
        Map<String, String> flags = new TreeMap<>();
        try (JsonParser parser = JsonSupport.FACTORY.createParser(bytes)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                id = name.equals("id") ? JsonJobBuilder.id(parser) : id;
                meta = name.equals("meta") ? JsonSupport.copyMeta(parser) : meta;
                kind = name.equals("kind") ? Kinds.find(parser.getText()) : kind;
                if (name.startsWith("--")) {
                    flags.put(name.substring(2), parser.getText());
                }
                parser.skipChildren();
            }
            RejectedJobContext read = new RejectedJobContext(new JobIdentity(id, meta, kind), flags);
            read.options();
            return read;
        } catch (IOException | InvalidJobException unreadable) {
            return null;
        }
    }

    public ReadOptions options() {
        return ReadOptions.of(flags, ParameterSyntax.NONE, note -> {});
    }

    /**
     * Returns the JSON members that this context implies, by name: the id, the kind, and the fields that the flags set
     * for that kind.
     */
    public Map<String, String> impliedMembers(@Nullable Kind kindOfJob) {
        Map<String, String> impliedMembers = new LinkedHashMap<>();
        JobId id = identity.id();
        if (id != null) {
            impliedMembers.put("id", id.form() == JobId.Form.INTEGER ? id.text() : JsonSupport.quoted(id.text()));
        }
        if (kindOfJob != null) {
            impliedMembers.put("kind", JsonSupport.quoted(kindOfJob.toString()));
        }
        JobDefaults defaults = options().defaults();
        for (Kind kind : kindOfJob == null ? Kinds.ALL : List.of(kindOfJob)) {
            for (Field<?> field : kind.fields()) {
                Object value = defaults.valuesFor(kind).nonDefault().get(field);
                if (value != null) {
                    impliedMembers.put(field.name(), JobEncoder.json(value));
                }
            }
        }
        return impliedMembers;
    }
}
