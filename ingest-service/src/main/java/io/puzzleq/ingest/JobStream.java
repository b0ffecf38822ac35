package io.puzzleq.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.Entry;
import io.puzzleq.jobs.Job;
import io.puzzleq.jobs.Rejected;
import io.puzzleq.jobs.json.Circumstances;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.ResultSummary;
import io.puzzleq.jobs.mend.Reprint;
import io.puzzleq.jobs.options.JobDefaults;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.print.ResultSink;
import io.puzzleq.kafka.BatchPlace;
import io.puzzleq.kafka.BatchRecord;
import io.puzzleq.kafka.Deployment;
import io.puzzleq.kafka.JobHeaders;
import io.puzzleq.kafka.TopicTail;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** One reading of a batch's jobs, in input order, from the topic that they were published to. */
public final class JobStream {
    public static final List<Parameter> PARAMETERS = Parameter.join(Selection.PARAMETERS, JobDefaults.JOB_FIELDS);

    private final Batches batches;
    private final SeenIndexes seen = new SeenIndexes();
    private BatchRecord record;
    private LongSupplier memoryBytes = () -> ResultStream.DEFAULT_MEMORY_BYTES;

    /** The indexes that their results have picked, or null if results don't matter. */
    private @Nullable BitSet picked;

    private long pickedToCome = Long.MAX_VALUE;

    JobStream(Batches batches, BatchRecord record) {
        this.batches = batches;
        this.record = record;
    }

    public JobStream withMemory(LongSupplier bytes) {
        memoryBytes = bytes;
        return this;
    }

    /**
     * @param flags override the jobs' own fields
     * @param wait whether a selection by result waits for the batch's end
     */
    public Ending copyTo(ResultSink sink, Selection selection, ReadOptions flags, boolean wait, Watcher watcher)
            throws IOException {
        Ending ofResults = selection.only() == null ? Ending.WHOLE : pickByResult(selection, wait, sink, watcher);
        record = batches.record(record.batch());
        Reprint reprint = new Reprint(flags);
        try (Picker picker = new Picker(selection, sink, memoryBytes)) {
            BooleanSupplier enough = () -> pickedToCome == 0 || picker.isFull() || picker.hasAllOf(record.jobs());
            for (String topic : topics()) {
                try (TopicTail tail = new TopicTail(batches.cluster, topic, offsetsBefore(selection.from()))) {
                    tail.catchUp(job -> take(job, selection, reprint, picker), enough);
                }
            }
            boolean whole = enough.getAsBoolean();
            picker.drain();
            flags.noteIdleParameters();
            if (!whole) {
                return Ending.deleted("Kafka has deleted jobs of batch " + record.batch());
            }
            return record.isClosed() || picker.isFull()
                    ? ofResults
                    : new Ending(
                            "batch " + record.batch() + " is still submitting, with " + record.jobs() + " jobs so far",
                            Ending.Loss.NONE);
        }
    }

    private Ending pickByResult(Selection selection, boolean wait, ResultSink sink, Watcher watcher)
            throws IOException {
        BitSet indexes = new BitSet();
        ResultSink noting = ResultSink.flushing(
                sink,
                result ->
                        indexes.set(Integer.parseInt(ResultSummary.parse(result).get("index"))));
        Ending ending = new ResultStream(batches, record)
                .withMemory(memoryBytes)
                .selecting(selection)
                .copyTo(noting, wait, true, watcher);
        picked = indexes;
        pickedToCome = indexes.cardinality();
        return ending;
    }

    /** Jobs go round the partitions in turn, so each has its share of those before an index, unless the topic grew meanwhile. */
    private List<Long> offsetsBefore(long index) {
        List<Long> starts = record.start().jobsFrom();
        long each = !starts.isEmpty() && starts.size() == record.jobsUntil().size()
                ? Math.min(index, record.jobs()) / starts.size()
                : 0;
        return starts.stream().map(start -> start + each).toList();
    }

    private List<String> topics() {
        Deployment deployment = batches.cluster.deployment();
        return (record.queue() == null ? IntStream.range(0, deployment.queues()) : IntStream.of(record.queueNumber()))
                .mapToObj(deployment.topics()::jobs)
                .filter(deployment::has)
                .toList();
    }

    private void take(ConsumerRecord<byte[], byte[]> job, Selection selection, Reprint reprint, Picker picker)
            throws IOException {
        BatchPlace place = BatchPlace.from(job.headers(), JobHeaders.BATCH);
        if (place == null
                || !place.batch().equals(record.batch())
                || job.headers().lastHeader(JobHeaders.ANSWERED) != null
                || place.index() >= record.jobs()
                || !picker.covers(place.index())
                || !seen.add(place.index())) {
            return;
        }
        boolean wanted = picked == null || picked.get((int) place.index());
        pickedToCome -= wanted ? 1 : 0;
        picker.add(place.index(), wanted ? line(job, selection, reprint) : null);
    }

    private static byte @Nullable [] line(ConsumerRecord<byte[], byte[]> job, Selection selection, Reprint reprint)
            throws IOException {
        byte[] text = requireNonNullElse(job.value(), new byte[0]);
        byte[] rejection = JobHeaders.bytes(job.headers(), JobHeaders.REJECTED);
        ResultSummary verdict = rejection == null ? null : ResultSummary.parse(rejection);
        Entry entry = verdict == null
                ? JobDecoder.STRICT.decode(ByteBuffer.wrap(text), line -> "")
                : new Rejected(verdict.identity(), requireNonNull(verdict.problem()), null);
        if (!selection.hasId(entry.identity())) {
            return null;
        }
        return entry instanceof Rejected broken
                ? reprint.ofBroken(
                        text,
                        Circumstances.parse(JobHeaders.bytes(job.headers(), JobHeaders.GIVEN)),
                        broken.identity(),
                        broken.problem())
                : reprint.of((Job) entry);
    }
}
