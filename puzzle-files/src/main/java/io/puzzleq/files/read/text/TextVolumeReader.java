package io.puzzleq.files.read.text;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.cells.VolumeBuilder;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.Volume;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the boards of a text file as the layers of one volume. With a size, a flat row is a volume of its own, and a board may
 * hold several layers.
 */
public final class TextVolumeReader implements JobReader {

    private final String file;
    private final TextJobReader boards;
    private final Kind kind;
    private boolean ended;

    /** The original rows of each layer, for a dead letter. Null once they are too large to keep. */
    private @Nullable List<List<String>> rawLayers = new ArrayList<>();

    private long rawSize;

    /** @param boards returns each board as a volume of one layer */
    public TextVolumeReader(String file, TextJobReader boards, Kind kind) {
        this.file = file;
        this.boards = boards;
        this.kind = kind;
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        PendingJob board = ended ? null : nextLayer();
        Size given = options().find(ReadOptions.SIZE);
        Size size = given != null && given.hasLayers() ? given : null;
        if (board == null
                || size != null
                        && !(board.parse() instanceof Job job
                                && !job.puzzle().board().size().equals(size))) {
            rawLayers = new ArrayList<>();
            rawSize = 0;
            return board;
        }
        ended = true;
        JobIdentity identity = new JobIdentity(JobId.ofPosition(file, 1), null, kind);
        VolumeBuilder volume = new VolumeBuilder();
        try {
            for (; board != null; board = nextLayer()) {
                ParsedJob parsed = board.parse();
                if (parsed instanceof RejectedJob rejected) {
                    return reject(identity, rejected.error());
                }
                addLayers(((Job) parsed).puzzle().board().layers(), size, volume);
            }
            if (size != null && volume.layers() != size.layers()) {
                throw new InvalidJobException(
                        ErrorCode.BAD_GRID,
                        "the file has " + volume.layers() * size.rows() + " rows, and " + size + " takes "
                                + size.totalRows());
            }
            if (volume.layers() == 1) {
                options().noteOneLayer(file);
            }
            return PendingJob.of(options().job(identity.id(), kind, volume.build()));
        } catch (InvalidJobException e) {
            return reject(identity, e.error(options().syntax()).at(file));
        }
    }

    private void addLayers(Volume board, @Nullable Size size, VolumeBuilder volume) {
        if (size == null) {
            volume.add(board.layer(0));
            return;
        }
        options().notes().recordApplicable(ReadOptions.SIZE);
        if (board.layers() > 1 || board.cols() != size.cols() || board.rows() % size.rows() != 0) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "a block of " + board.rows() + " rows of " + board.cols()
                            + " cells doesn't divide into the layers of " + size);
        }
        for (int first = 0; first < board.rows(); first += size.rows()) {
            int top = first;
            volume.add(Grid.from(size.rows(), size.cols(), (row, col) -> board.get(0, top + row, col)));
        }
    }

    private @Nullable PendingJob nextLayer() throws IOException {
        PendingJob board = boards.next();
        if (board != null && rawLayers != null) {
            List<String> rows = boards.lastRows();
            rawSize += rows == null
                    ? 0
                    : rows.stream().mapToLong(row -> row.length() + 1).sum();
            if (rows == null || rawSize > JobLimits.MAX_RAW_JOB_BYTES) {
                rawLayers = null;
            } else {
                rawLayers.add(rows);
            }
        }
        return board;
    }

    private PendingJob reject(JobIdentity identity, JobError error) throws IOException {
        boolean more = true;
        while (more && rawLayers != null) {
            more = nextLayer() != null;
        }
        byte[] raw = rawLayers == null ? null : new JobEncoder().encodeRawGrid(identity, rawLayers);
        return PendingJob.of(new RejectedJob(identity, error, raw));
    }

    @Override
    public ReadOptions options() {
        return boards.options();
    }
}
