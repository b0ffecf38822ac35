package io.puzzleq.kafka.status;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.puzzleq.jobs.model.JobProgress;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the workers are doing about a batch, by their announcements.
 *
 * @param waitingFor null while the batch is getting time
 */
public record BatchActivity(
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RunningJob> running,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable WaitingFor waitingFor) {
    public static final BatchActivity NONE = new BatchActivity(List.of(), null);

    /** A batch counts as moving for this long after its last result or job. Workers announce themselves every second. */
    private static final Duration MAX_QUIET_TIME = Duration.ofSeconds(2);

    private static final int MAX_NAMED_BATCHES = 10;

    /** A slow job of the batch that a worker has started. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record RunningJob(
            long index,
            String worker,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean held,
            @Nullable JobProgress progress) {}

    /** @param batch must not have ended */
    public static BatchActivity of(BatchSnapshot batch, List<WorkerAnnouncement> workers, Instant now) {
        List<RunningJob> running = workers.stream()
                .flatMap(worker -> jobsOf(batch, List.of(worker))
                        .map(job -> new RunningJob(
                                requireNonNullElse(job.index(), 0L),
                                worker.profile().id(),
                                job.held(),
                                job.progress())))
                .sorted(Comparator.comparingLong(RunningJob::index))
                .toList();
        return new BatchActivity(running, whyWaiting(batch, workers, now.minus(MAX_QUIET_TIME)));
    }

    private static Stream<WorkerAnnouncement.RunningJob> jobsOf(BatchSnapshot batch, List<WorkerAnnouncement> workers) {
        return workers.stream()
                .flatMap(worker -> worker.running().stream())
                .filter(job -> batch.batch().equals(job.batch()));
    }

    private static @Nullable WaitingFor whyWaiting(
            BatchSnapshot batch, List<WorkerAnnouncement> workers, Instant quietSince) {
        if (!batch.lacksResults()) {
            return batch.writtenAt().isBefore(quietSince) ? WaitingFor.submit() : null;
        }
        if (workers.isEmpty()) {
            return WaitingFor.noWorker();
        }
        boolean isMoving = batch.record().start().at().isAfter(quietSince)
                || batch.tallies().lastAtMillis() > quietSince.toEpochMilli()
                || jobsOf(batch, workers).anyMatch(job -> !job.held() && !job.waitingForMemory());
        if (isMoving) {
            return null;
        }
        if (jobsOf(batch, workers).anyMatch(job -> !job.held() && job.waitingForMemory())) {
            return WaitingFor.memory();
        }
        List<String> ahead = batchesAhead(batch, workers);
        return ahead.isEmpty() && workers.stream().allMatch(worker -> worker.busy() == 0)
                ? WaitingFor.rebalance()
                : WaitingFor.otherBatches(ahead);
    }

    /** Those before it in its queue come first, and then those that hold the threads. */
    private static List<String> batchesAhead(BatchSnapshot batch, List<WorkerAnnouncement> workers) {
        Stream<String> inItsQueue = workers.stream()
                .flatMap(worker -> worker.queues().stream())
                .filter(queue -> queue.queue() == batch.record().location().queue())
                .flatMap(queue -> queue.batches().stream().takeWhile(other -> !other.equals(batch.batch())));
        Stream<String> onTheThreads = workers.stream()
                .flatMap(worker -> worker.running().stream())
                .filter(job -> !job.held())
                .flatMap(job -> Stream.ofNullable(job.batch()));
        return Stream.concat(inItsQueue, onTheThreads)
                .filter(other -> BatchJobKey.isBatchId(other) && !other.equals(batch.batch()))
                .distinct()
                .limit(MAX_NAMED_BATCHES)
                .toList();
    }

    /** Leaves out the names of batches that don't pass the test. */
    public BatchActivity namingOnly(Predicate<String> isVisible) {
        return waitingFor == null || waitingFor.batches().isEmpty()
                ? this
                : new BatchActivity(
                        running,
                        WaitingFor.otherBatches(
                                waitingFor.batches().stream().filter(isVisible).toList()));
    }
}
