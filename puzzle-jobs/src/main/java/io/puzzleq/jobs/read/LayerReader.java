package io.puzzleq.jobs.read;

import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.Entry;
import io.puzzleq.jobs.Id;
import io.puzzleq.jobs.Identity;
import io.puzzleq.jobs.Job;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Rejected;
import io.puzzleq.jobs.cells.VolumeDraft;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The boards of a text file as the layers of one volume. */
final class LayerReader implements JobReader {
    private final String file;
    private final JobReader boards;
    private final Kind kind;
    private boolean ended;

    /** @param boards gives each as a volume of one layer */
    LayerReader(String file, JobReader boards, Kind kind) {
        this.file = file;
        this.boards = boards;
        this.kind = kind;
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        PendingJob board = ended ? null : boards.next();
        ended = true;
        if (board == null) {
            return null;
        }
        Identity identity = new Identity(Id.ofPlace(file, 1), null, kind);
        VolumeDraft volume = new VolumeDraft();
        try {
            for (; board != null; board = boards.next()) {
                Entry entry = board.parse();
                if (entry instanceof Rejected broken) {
                    return PendingJob.of(new Rejected(identity, broken.problem(), null));
                }
                volume.add(((Job) entry).puzzle().grid());
            }
            if (volume.layers() == 1) {
                options().noteOneLayer(file);
            }
            return PendingJob.of(options().job(identity.id(), kind, volume.build()));
        } catch (BadJob e) {
            return PendingJob.of(
                    new Rejected(identity, e.problem(options().wording()).at(file), null));
        }
    }

    @Override
    public ReadOptions options() {
        return boards.options();
    }
}
