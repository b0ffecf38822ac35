package io.puzzleq.files.read.json;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.input.TextSource;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.JsonPointerItems;
import io.puzzleq.jobs.json.SourceLocation;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.text.UserText;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the jobs at a JSON Pointer. The whole file must be valid JSON, because only its structure shows where the jobs
 * are.
 */
public final class JsonPointerReader implements JobReader {
    private final String file;
    private final String pointer;
    private final ReadOptions options;
    private final JsonPointerItems items;
    private final JobDecoder decoder;
    private long jobs;

    private record PointerLocation(
            String file, long line, long number, @Nullable String key) implements SourceLocation {
        @Override
        public String ofLine(int offset) {
            return file + ":" + line + ": job " + number;
        }

        @Override
        public @Nullable JobId id(boolean bareGrid) {
            if (key != null) {
                return new JobId(UserText.truncate(key, JobLimits.MAX_ID_CHARACTERS), JobId.Form.STRING);
            }
            return bareGrid ? JobId.ofPosition(file, number) : null;
        }
    }

    public JsonPointerReader(TextSource source, String pointer, ReadOptions options) throws IOException {
        file = source.name;
        this.pointer = pointer;
        this.options = options;
        items = new JsonPointerItems(source.stream(Long.MAX_VALUE, true), pointer);
        decoder = new JobDecoder(options);
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        JsonPointerItems.Item item;
        try {
            item = items.next();
        } catch (JsonPointerItems.MalformedJsonException e) {
            throw new InputException(file + ":" + e.line + ": " + e.getMessage());
        }
        if (item == null && !items.wasFound()) {
            throw new InputException(file + ": there is no array or object at " + UserText.quote(pointer));
        }
        if (item == null) {
            return null;
        }
        SourceLocation location = new PointerLocation(file, item.line(), ++jobs, item.key());
        byte[] json = item.json();
        if (json == null) {
            JobError error = new JobError(ErrorCode.TOO_LARGE, "a job in a pack is past the limit of 48 MiB");
            return PendingJob.of(new RejectedJob(JobIdentity.UNKNOWN, error.at(location.ofLine(0)), null));
        }
        return new PendingJob(json.length + 128L, () -> decoder.decode(json, location));
    }

    @Override
    public ReadOptions options() {
        return options;
    }
}
