package io.puzzleq.files.resubmit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.json.RawJson;
import io.puzzleq.jobs.json.RejectedJobContext;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.options.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prints published jobs so that they can be submitted again. Only here do flags override a job's own fields. Not
 * thread-safe.
 */
public final class JobReprinter {
    private final JobEncoder encoder = new JobEncoder();
    private final ReadOptions flags;

    public JobReprinter(ReadOptions flags) {
        this.flags = flags;
    }

    public byte[] of(Job job) {
        return overridden(encoder.encodeReadable(job), job.identity().kind());
    }

    /** Prints a rejected job in the same form as its dead letter. */
    public byte[] ofRejected(byte[] text, @Nullable RejectedJobContext context, JobIdentity identity, JobError error) {
        return overridden(
                DeadLetterFormatter.format(text, context, error.code().toString(), error.message()), identity.kind());
    }

    private byte[] overridden(byte[] job, @Nullable Kind kind) {
        if (kind == null) {
            return job;
        }
        flags.notes().recordKind(kind);
        Map<Field<?>, Object> values = flags.defaults().givenFor(kind);
        List<RawJson> children = values.isEmpty() ? null : new RawJson("", new String(job, ISO_8859_1)).children();
        if (children == null) {
            return job;
        }
        List<RawJson> members = new ArrayList<>(children);
        values.forEach((field, value) -> {
            members.removeIf(member -> member.name().equals(field.name()));
            members.add(new RawJson(field.name(), RawJson.asByteChars(JobEncoder.json(value))));
        });
        return RawJson.object(members).getBytes(ISO_8859_1);
    }
}
