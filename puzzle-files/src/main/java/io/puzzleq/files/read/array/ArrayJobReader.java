package io.puzzleq.files.read.array;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.kinds.regions.RegionKind;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.solver.Volume;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a job of each array or image of a file. */
public final class ArrayJobReader implements JobReader {
    /** A streamed job counts as this much, so that it is started at once. */
    private static final long STREAMED_JOB_BYTES = 2 << 20;

    private final String file;
    private final ArrayFile arrays;
    private final Kind kind;
    private final ReadOptions options;
    private Binarizer binarizer;
    private long maxCells = Long.MAX_VALUE;
    private long minStreamedCells = Long.MAX_VALUE;
    private @Nullable ArrayLayers streamed;
    private CompletableFuture<Boolean> released = new CompletableFuture<>();
    private String name;
    private long jobsOfName;
    private boolean ended;

    private static Kind kindOf(String file, ReadOptions options) throws InputException {
        Stream.of(Kinds.FIELD, ReadOptions.THRESHOLD, ReadOptions.PHASE).forEach(options.notes()::recordApplicable);
        Kind kind = options.defaults().kind();
        if (kind == null) {
            throw new InputException(file + ": an array or an image doesn't show which puzzle it is", Kinds.KIND_HINT);
        }
        if (options.symbols().states() > 2) {
            throw new InputException(file
                    + ": an array or an image is read as two values, so give boards with more states as text or JSON");
        }
        return kind;
    }

    public ArrayJobReader(String file, ArrayFile arrays, ReadOptions options) throws InputException {
        this.file = file;
        this.arrays = arrays;
        this.options = options;
        kind = kindOf(file, options);
        name = file;
        binarizer = new Binarizer(options);
    }

    @Override
    public void limitCells(long limit) {
        maxCells = limit;
        arrays.limitCells(limit);
    }

    @Override
    public void allowStreaming(long minCells) {
        minStreamedCells = minCells;
    }

    private boolean mayStream() {
        return minStreamedCells < Long.MAX_VALUE;
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        PendingJob job = null;
        try {
            if (streamed != null) {
                released.join();
                streamed.finish();
                streamed = null;
            }
            job = ended ? null : nextJob();
            return job;
        } finally {
            if (job == null) {
                ended = true;
                arrays.close();
            }
        }
    }

    private @Nullable PendingJob nextJob() throws IOException {
        StoredArray array;
        try {
            array = arrays.next();
        } catch (InvalidJobException e) {
            return rejected(nextId(file), e.error(options.syntax()).at(file));
        }
        if (array == null) {
            return null;
        }
        JobId id = nextId(array.name());
        try {
            // The values of an array that is too large are not skipped, so the file ends with it.
            ended = true;
            Size size = checkedSize(array);
            ended = false;
            return job(id, array, size);
        } catch (InvalidJobException e) {
            return rejected(id, e.error(options.syntax()).at(array.location()));
        }
    }

    private JobId nextId(String ofArray) {
        jobsOfName = ofArray.equals(name) ? jobsOfName + 1 : 1;
        name = ofArray;
        return JobId.ofPosition(name, jobsOfName);
    }

    private Size checkedSize(StoredArray array) throws IOException {
        if (array.sides().stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b) > maxCells) {
            throw new TooManyCellsException();
        }
        Size size = Size.ofScan(array.sides());
        if (!size.fitsInAJob() && !(mayStream() && kind instanceof RegionKind)) {
            throw InputException.pastLimit(array.name() + ": " + size
                    + " is past the limit of 200,000,000 cells or 4,194,304 rows for a volume in Kafka, in a picture or in a result;"
                    + " puzzleq solve takes it, because it reads a layer at a time");
        }
        return size;
    }

    private PendingJob job(JobId id, StoredArray array, Size size) throws IOException {
        FieldValues values = kind instanceof RegionKind regions
                ? ScanFlags.valuesFor(array, size, arrays.isScan(), regions, options)
                : options.defaults().valuesFor(kind);
        options.recordJob(kind, values, false);
        JobIdentity identity = new JobIdentity(id, null, kind);
        binarizer = array.continuesStack() ? binarizer : new Binarizer(options);
        ArrayLayers layers = new ArrayLayers(array, size, binarizer, options.syntax());
        if (mayStream()
                && kind instanceof RegionKind regions
                && size.layers() > 1
                && (size.totalCells() >= minStreamedCells || !size.fitsInAJob())) {
            Job job = new Job(identity, regions.puzzle(layers, values));
            CompletableFuture<Boolean> done = new CompletableFuture<>();
            streamed = layers;
            released = done;
            return new PendingJob(STREAMED_JOB_BYTES, () -> job, () -> done.complete(true));
        }
        Volume cells;
        try {
            cells = Volume.read(layers);
        } catch (InvalidJobException e) {
            layers.finish();
            return rejected(id, e.error(options.syntax()));
        }
        return PendingJob.of(
                new Job(identity, kind.puzzle(size.hasLayers() ? Cells.of(cells) : Cells.of(cells.layer(0)), values)));
    }

    private PendingJob rejected(JobId id, JobError error) {
        return PendingJob.of(new RejectedJob(new JobIdentity(id, null, kind), error, null));
    }

    @Override
    public ReadOptions options() {
        return options;
    }
}
