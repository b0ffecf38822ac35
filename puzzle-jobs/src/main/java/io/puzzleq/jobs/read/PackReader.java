package io.puzzleq.jobs.read;

import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Id;
import io.puzzleq.jobs.Identity;
import io.puzzleq.jobs.Limits;
import io.puzzleq.jobs.Problem;
import io.puzzleq.jobs.Rejected;
import io.puzzleq.jobs.UserText;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.Pack;
import io.puzzleq.jobs.json.Place;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The jobs at a JSON Pointer. The file must be sound JSON, since nothing else tells where they are. */
final class PackReader implements JobReader {
    private final String file;
    private final String pointer;
    private final ReadOptions options;
    private final Pack pack;
    private final JobDecoder decoder;
    private long jobs;

    private record PlaceInPack(
            String file, long line, long number, @Nullable String key) implements Place {
        @Override
        public String ofLine(int offset) {
            return file + ":" + line + ": job " + number;
        }

        @Override
        public @Nullable Id id(boolean bareGrid) {
            if (key != null) {
                return new Id(UserText.truncate(key, Limits.ID_CHARACTERS), Id.Form.STRING);
            }
            return bareGrid ? Id.ofPlace(file, number) : null;
        }
    }

    PackReader(Source source, String pointer, ReadOptions options) throws IOException {
        file = source.name;
        this.pointer = pointer;
        this.options = options;
        pack = new Pack(source.stream(Long.MAX_VALUE, true), pointer);
        decoder = new JobDecoder(options);
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        Pack.Item item;
        try {
            item = pack.next();
        } catch (Pack.Broken e) {
            throw new InputException(file + ":" + e.line + ": " + e.getMessage());
        }
        if (item == null && !pack.wasFound()) {
            throw new InputException(file + ": there is no array or object at " + UserText.quote(pointer));
        }
        if (item == null) {
            return null;
        }
        Place place = new PlaceInPack(file, item.line(), ++jobs, item.key());
        byte[] json = item.json();
        if (json == null) {
            Problem problem = new Problem(ErrorCode.TOO_LARGE, "a job in a pack is past the limit of 48 MiB");
            return PendingJob.of(new Rejected(Identity.UNKNOWN, problem.at(place.ofLine(0)), null));
        }
        return new PendingJob(json.length + 128L, () -> decoder.decode(json, place));
    }

    @Override
    public ReadOptions options() {
        return options;
    }
}
