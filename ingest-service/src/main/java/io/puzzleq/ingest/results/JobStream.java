package io.puzzleq.ingest.results;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.files.order.SeenIndexes;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.files.resubmit.JobReprinter;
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
import io.puzzleq.kafka.store.BatchException;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.topic.Deployment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads a batch's jobs in input order from the topic that they were published to, once. */
public final class JobStream {
    public static final List<Parameter> PARAMETERS = Parameter.join(ResultFilter.PARAMETERS, JobDefaults.JOB_FIELDS);

    private final BatchStore store;
    private final ResultStream results;
    private final SeenIndexes seen = new SeenIndexes();
    private BatchRecord record;
    private LongSupplier memoryBytes = () -> ResultStream.DEFAULT_MEMORY_BYTES;

    /** The indexes of the jobs whose results match the filter, or null if the filter is not about results. */
    private @Nullable BitSet selectedIndexes;

    private long selectedRemaining = Long.MAX_VALUE;

    public JobStream(BatchStore store, ResultStream results, BatchRecord record) {
        this.store = store;
        this.results = results;
        this.record = record;
    }

    public JobStream withMemory(LongSupplier bytes) {
        memoryBytes = bytes;
        return this;
    }

    /**
     * @param flags override the jobs' own fields
     * @param wait whether a filter on results waits for the end of the batch
     */
    public ReadOutcome copyTo(
            ResultSink sink, ResultFilter filter, ReadOptions flags, boolean wait, BatchListener listener)
            throws IOException {
        ReadOutcome ofResults =
                filter.only() == null ? ReadOutcome.COMPLETE : selectByResult(filter, wait, sink, listener);
        record = store.record(record.batch());
        JobReprinter reprinter = new JobReprinter(flags);
        try (ResultSelector selector = new ResultSelector(filter, sink, memoryBytes)) {
            BooleanSupplier enough =
                    () -> selectedRemaining == 0 || selector.isFull() || selector.hasAllOf(record.jobs());
            for (String topic : topics()) {
                try (TopicReader topicReader = new TopicReader(store.cluster(), topic, offsetsBefore(filter.from()))) {
                    topicReader.catchUp(job -> take(job, filter, reprinter, selector), enough);
                }
            }
            boolean complete = enough.getAsBoolean();
            selector.drain();
            flags.noteIgnoredParameters();
            if (!complete) {
                return ReadOutcome.deleted("Kafka has deleted jobs of batch " + record.batch());
            }
            return record.isClosed() || selector.isFull()
                    ? ofResults
                    : new ReadOutcome(
                            "batch " + record.batch() + " is still submitting, with " + record.jobs() + " jobs so far",
                            ReadOutcome.Loss.NONE);
        }
    }

    /** Throws {@link BatchException} if the batch has no such job, or if Kafka has deleted it. */
    public ParsedJob find(long index) throws IOException {
        if (index >= record.jobs()) {
            throw new BatchException(BatchException.Reason.UNKNOWN, "batch " + record.batch() + " has no job " + index);
        }
        List<ParsedJob> found = new ArrayList<>();
        for (String topic : topics()) {
            try (TopicReader topicReader = new TopicReader(store.cluster(), topic, offsetsBefore(index))) {
                topicReader.catchUp(
                        job -> {
                            if (indexOf(job) == index) {
                                found.add(parse(job));
                            }
                        },
                        () -> !found.isEmpty());
            }
        }
        return found.stream()
                .findFirst()
                .orElseThrow(() -> new BatchException(
                        BatchException.Reason.UNKNOWN,
                        "Kafka has deleted job " + index + " of batch " + record.batch()));
    }

    /** Returns -1 for a record that is no job of the batch. */
    private long indexOf(ConsumerRecord<byte[], byte[]> job) {
        BatchJobKey key = BatchJobKey.from(job.headers(), JobHeaders.BATCH);
        return key == null
                        || !key.batch().equals(record.batch())
                        || job.headers().lastHeader(JobHeaders.ANSWERED) != null
                        || key.index() >= record.jobs()
                ? -1
                : key.index();
    }

    private static ParsedJob parse(ConsumerRecord<byte[], byte[]> job) throws IOException {
        byte[] rejection = JobHeaders.bytes(job.headers(), JobHeaders.REJECTED);
        if (rejection == null) {
            return JobDecoder.STRICT.decode(ByteBuffer.wrap(requireNonNullElse(job.value(), new byte[0])), line -> "");
        }
        ParsedResult result = ParsedResult.parse(rejection);
        return new RejectedJob(result.identity(), requireNonNull(result.error()), null);
    }

    private ReadOutcome selectByResult(ResultFilter filter, boolean wait, ResultSink sink, BatchListener listener)
            throws IOException {
        BitSet indexes = new BitSet();
        ResultSink collecting = ResultSink.flushing(
                sink,
                result ->
                        indexes.set(Integer.parseInt(ParsedResult.parse(result).get("index"))));
        ReadOutcome outcome =
                results.withMemory(memoryBytes).selecting(filter).copyTo(collecting, wait, true, listener);
        selectedIndexes = indexes;
        selectedRemaining = indexes.cardinality();
        return outcome;
    }

    /**
     * Returns offsets that are sure to be before the job with this index. Jobs go round-robin, so each partition has an
     * equal share of the earlier ones, unless partitions were added meanwhile.
     */
    private List<Long> offsetsBefore(long index) {
        List<Long> starts = record.start().jobsFrom();
        long each = !starts.isEmpty() && starts.size() == record.jobsUntil().size()
                ? Math.min(index, record.jobs()) / starts.size()
                : 0;
        return starts.stream().map(start -> start + each).toList();
    }

    private List<String> topics() {
        Deployment deployment = store.cluster().deployment();
        return record.location().queues(deployment).stream()
                .map(deployment.topics()::jobs)
                .filter(deployment::has)
                .toList();
    }

    private void take(
            ConsumerRecord<byte[], byte[]> job, ResultFilter filter, JobReprinter reprinter, ResultSelector selector)
            throws IOException {
        long index = indexOf(job);
        if (index < 0 || !selector.covers(index) || !seen.add(index)) {
            return;
        }
        boolean wanted = selectedIndexes == null || selectedIndexes.get((int) index);
        selectedRemaining -= wanted ? 1 : 0;
        selector.add(index, wanted ? line(job, filter, reprinter) : null);
    }

    private static byte @Nullable [] line(
            ConsumerRecord<byte[], byte[]> job, ResultFilter filter, JobReprinter reprinter) throws IOException {
        ParsedJob parsed = parse(job);
        if (!filter.hasId(parsed.identity())) {
            return null;
        }
        return parsed instanceof RejectedJob broken
                ? reprinter.ofRejected(
                        requireNonNullElse(job.value(), new byte[0]),
                        RejectedJobContext.parse(JobHeaders.bytes(job.headers(), JobHeaders.REJECTED_CONTEXT)),
                        broken.identity(),
                        broken.error())
                : reprinter.of((Job) parsed);
    }
}
