package io.puzzleq.ingest.results;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.files.order.SeenIndexes;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.files.resubmit.JobReprinter;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.RejectedJobContext;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.JobDefaults;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.topic.Deployment;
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
    public static final List<Parameter> PARAMETERS = Parameter.join(ResultFilter.PARAMETERS, JobDefaults.JOB_FIELDS);

    private final BatchService batches;
    private final SeenIndexes seen = new SeenIndexes();
    private BatchRecord record;
    private LongSupplier memoryBytes = () -> ResultStream.DEFAULT_MEMORY_BYTES;

    /** The indexes that their results have picked, or null if results don't matter. */
    private @Nullable BitSet picked;

    private long pickedToCome = Long.MAX_VALUE;

    public JobStream(BatchService batches, BatchRecord record) {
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
    public ReadOutcome copyTo(
            ResultSink sink, ResultFilter selection, ReadOptions flags, boolean wait, BatchListener watcher)
            throws IOException {
        ReadOutcome ofResults =
                selection.only() == null ? ReadOutcome.COMPLETE : pickByResult(selection, wait, sink, watcher);
        record = batches.record(record.batch());
        JobReprinter reprint = new JobReprinter(flags);
        try (ResultSelector picker = new ResultSelector(selection, sink, memoryBytes)) {
            BooleanSupplier enough = () -> pickedToCome == 0 || picker.isFull() || picker.hasAllOf(record.jobs());
            for (String topic : topics()) {
                try (TopicReader tail = new TopicReader(batches.cluster, topic, offsetsBefore(selection.from()))) {
                    tail.catchUp(job -> take(job, selection, reprint, picker), enough);
                }
            }
            boolean whole = enough.getAsBoolean();
            picker.drain();
            flags.noteIgnoredParameters();
            if (!whole) {
                return ReadOutcome.deleted("Kafka has deleted jobs of batch " + record.batch());
            }
            return record.isClosed() || picker.isFull()
                    ? ofResults
                    : new ReadOutcome(
                            "batch " + record.batch() + " is still submitting, with " + record.jobs() + " jobs so far",
                            ReadOutcome.Loss.NONE);
        }
    }

    private ReadOutcome pickByResult(ResultFilter selection, boolean wait, ResultSink sink, BatchListener watcher)
            throws IOException {
        BitSet indexes = new BitSet();
        ResultSink noting = ResultSink.flushing(
                sink,
                result ->
                        indexes.set(Integer.parseInt(ParsedResult.parse(result).get("index"))));
        ReadOutcome ending = new ResultStream(batches, record)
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

    private void take(
            ConsumerRecord<byte[], byte[]> job, ResultFilter selection, JobReprinter reprint, ResultSelector picker)
            throws IOException {
        BatchJobKey place = BatchJobKey.from(job.headers(), JobHeaders.BATCH);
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

    private static byte @Nullable [] line(
            ConsumerRecord<byte[], byte[]> job, ResultFilter selection, JobReprinter reprint) throws IOException {
        byte[] text = requireNonNullElse(job.value(), new byte[0]);
        byte[] rejection = JobHeaders.bytes(job.headers(), JobHeaders.REJECTED);
        ParsedResult verdict = rejection == null ? null : ParsedResult.parse(rejection);
        ParsedJob entry = verdict == null
                ? JobDecoder.STRICT.decode(ByteBuffer.wrap(text), line -> "")
                : new RejectedJob(verdict.identity(), requireNonNull(verdict.error()), null);
        if (!selection.hasId(entry.identity())) {
            return null;
        }
        return entry instanceof RejectedJob broken
                ? reprint.ofBroken(
                        text,
                        RejectedJobContext.parse(JobHeaders.bytes(job.headers(), JobHeaders.GIVEN)),
                        broken.identity(),
                        broken.error())
                : reprint.of((Job) entry);
    }
}
