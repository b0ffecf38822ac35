package io.puzzleq.files.resubmit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.RawJson;
import io.puzzleq.jobs.json.RecordColumns;
import io.puzzleq.jobs.json.RejectedJobContext;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Formats a dead letter as one line that reads as exactly one job, whatever lines surround it. An invalid job stays
 * invalid until someone corrects it. All text in this class has one character for each byte: see {@link RawJson}.
 */
public final class DeadLetterFormatter {
    private static final String BYTE_ORDER_MARK = RawJson.asByteChars("\uFEFF");

    /** The echo of a longer job field could make the corrected job's meta too large. */
    private static final int MAX_ECHO_CHARACTERS = 512;

    private final RejectedJobContext context;
    private final ReadOptions options;
    private final Map<String, String> implied = new LinkedHashMap<>();

    private DeadLetterFormatter(byte[] value, RejectedJobContext context) {
        this.context = context;
        options = context.options();
        Kind kind = context.identity().kind();
        if (kind == null && !context.flags().isEmpty()) {
            kind = new JobDecoder(options).decode(value, line -> "").identity().kind();
        }
        context.impliedMembers(kind).forEach((name, json) -> implied.put(name, RawJson.asByteChars(json)));
    }

    /**
     * @param value empty if the job was too large to keep, or was not text
     * @param context null if the job was not rejected until it reached a worker
     */
    public static byte[] format(byte[] value, @Nullable RejectedJobContext context, String errorCode, String reason) {
        String text = new String(value, ISO_8859_1);
        text = text.substring(text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0)
                .trim();
        DeadLetterFormatter job = new DeadLetterFormatter(
                value, requireNonNullElse(context, new RejectedJobContext(JobIdentity.UNKNOWN, Map.of())));
        String errorMarker = RawJson.quoted(RawJson.asByteChars("(mend: " + reason + ")"));
        if (text.isEmpty()) {
            return job.placeholderJob(errorMarker).getBytes(ISO_8859_1);
        }
        String line = job.line(text);
        boolean mayBeValid = errorCode.equals(ErrorCode.INTERNAL.toString())
                || errorCode.equals(ErrorCode.TOO_LARGE.toString()) && context == null;
        if (!mayBeValid && JobDecoder.STRICT.decode(line.getBytes(ISO_8859_1), number -> "") instanceof Job) {
            line = withErrorRow(line, errorMarker);
        }
        return line.getBytes(ISO_8859_1);
    }

    /** Formats a job that a reader has just rejected. */
    public static byte[] format(RejectedJob job, ReadOptions options) {
        return format(
                requireNonNullElse(job.raw(), new byte[0]),
                new RejectedJobContext(job.identity(), options.given()),
                job.error().code().toString(),
                job.error().message());
    }

    private String placeholderJob(String errorMarker) {
        String meta = context.identity().meta();
        return withImpliedMembers(
                meta == null
                        ? List.of(grid("[" + errorMarker + "]"))
                        : List.of(new RawJson("meta", RawJson.asByteChars(meta)), grid("[" + errorMarker + "]")));
    }

    private String line(String text) {
        RawJson oneLine = new RawJson("", text.replace('\n', ' ').replace('\r', ' '));
        List<RawJson> children = oneLine.children();
        if (children != null) {
            return withImpliedMembers(
                    oneLine.isArray() ? List.of(normalized(grid(oneLine.text()))) : jobMembers(children));
        }
        if (text.startsWith("{")) {
            String start = implied.entrySet().stream()
                    .filter(member -> !text.contains('"' + member.getKey() + '"'))
                    .map(member -> new RawJson(member.getKey(), member.getValue()).asMember() + ",")
                    .collect(joining("", "{", ""));
            if (readsAsOneJob(start + oneLine.text().substring(1))) {
                return start + oneLine.text().substring(1);
            }
        }
        boolean bareGrid = oneLine.string() != null && text.endsWith("\"") && options.find(ReadOptions.JOBS_AT) != null;
        return withImpliedMembers(List.of(bareGrid ? normalized(grid(text)) : grid("[" + RawJson.quoted(text) + "]")));
    }

    /**
     * Renames the members to the job fields that they stand for. A third-party record's other members go into meta, as
     * they did when it was first read.
     */
    private List<RawJson> jobMembers(List<RawJson> members) {
        RecordColumns columns = RecordColumns.of(options);
        List<RawJson> own = new ArrayList<>();
        List<RawJson> unknown = new ArrayList<>();
        for (RawJson member : members) {
            String column = new String(member.name().getBytes(ISO_8859_1), UTF_8);
            String name = columns.jobFieldFor(column);
            if (name != null) {
                own.add(normalized(new RawJson(name, member.text())));
            } else if (!columns.goesIntoMeta(column)) {
                own.add(member);
            }
            if (columns.goesIntoMeta(column) && (name == null || member.text().length() < MAX_ECHO_CHARACTERS)) {
                unknown.add(member);
            }
        }
        if (!unknown.isEmpty()) {
            RawJson meta = own.stream()
                    .filter(member -> member.name().equals("meta"))
                    .findFirst()
                    .orElse(null);
            own.remove(meta);
            own.add(new RawJson(
                    "meta", requireNonNull(RecordColumns.mergeMeta(meta == null ? null : meta.text(), unknown))));
        }
        return own;
    }

    private RawJson normalized(RawJson member) {
        boolean isGrid = member.name().equals("grid")
                || Kinds.fieldsNamed(member.name()).stream().anyMatch(field -> field.isGrid() && field.isBoardShaped());
        return isGrid ? new RawJson(member.name(), GridNormalizer.of(member, options)) : member;
    }

    private static RawJson grid(String json) {
        return new RawJson("grid", json);
    }

    private String withImpliedMembers(List<RawJson> members) {
        List<RawJson> all = new ArrayList<>(members);
        all.removeIf(member -> member.text().equals("null") && implied.containsKey(member.name()));
        int front = 0;
        for (Map.Entry<String, String> member : implied.entrySet()) {
            if (all.stream().noneMatch(own -> own.name().equals(member.getKey()))) {
                boolean leads = member.getKey().equals("id") || member.getKey().equals("kind");
                all.add(leads ? front++ : all.size(), new RawJson(member.getKey(), member.getValue()));
            }
        }
        return RawJson.object(all);
    }

    /** Adds a row that states the error. A board that lacks rows would otherwise be valid as JSON. */
    private static String withErrorRow(String job, String errorMarker) {
        List<RawJson> members = new ArrayList<>(requireNonNull(new RawJson("", job).children()));
        members.replaceAll(member -> {
            if (!member.name().equals("grid")) {
                return member;
            }
            List<RawJson> rows = member.isArray() ? requireNonNull(member.children()) : List.of(member);
            return grid(rows.stream().map(row -> row.text() + ",").collect(joining("", "[", errorMarker + "]")));
        });
        return RawJson.object(members);
    }

    /** Whether a reader sees the line as exactly one job, and the line can't complete a truncated line above it. */
    private static boolean readsAsOneJob(String line) {
        if (line.indexOf('\0') >= 0
                || line.chars()
                                .map(c -> c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0)
                                .sum()
                        < 0) {
            return false;
        }
        try {
            JobReader jobs = JobReaders.openUncompressed(
                    "", new ByteArrayInputStream((line + "\n{\"id\":0}\n").getBytes(ISO_8859_1)), ReadOptions.NONE);
            PendingJob second = jobs.next() == null ? null : jobs.next();
            return second != null
                    && new JobId("0", JobId.Form.INTEGER)
                            .equals(second.parse().identity().id())
                    && jobs.next() == null;
        } catch (IOException unreadable) {
            return false;
        }
    }
}
