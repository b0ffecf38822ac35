package io.puzzleq.worker;

import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.jobs.solve.Threads;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.worker.fast.FastLane;
import io.puzzleq.worker.fast.FastThreadPool;
import io.puzzleq.worker.lane.KafkaClientFactory;
import io.puzzleq.worker.lane.Lane;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.lane.ReplyTopics;
import io.puzzleq.worker.metrics.WorkerMetrics;
import io.puzzleq.worker.peers.Announcer;
import io.puzzleq.worker.peers.PeerRegistry;
import io.puzzleq.worker.slow.SlowLane;
import io.puzzleq.worker.store.CheckpointTopic;
import io.puzzleq.worker.store.PositionCopies;
import io.puzzleq.worker.upkeep.BacklogPublisher;
import io.puzzleq.worker.upkeep.RecordCleaner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/**
 * The lanes and threads that work on one set of topics. When a topic is added or deleted, the worker closes this and
 * starts a new one.
 */
final class WorkerRuntime {

    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(100);
    private static final Duration BACKLOG_INTERVAL = Duration.ofSeconds(2);

    /**
     * This is within the 5 s that we promise for SIGTERM. If a lane takes longer, the group notices by its own
     * timeouts.
     */
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(4);

    /** What the worker keeps from one runtime to the next. */
    record SharedResources(
            WorkerAnnouncement.Profile profile,
            MemoryBudget fastMemory,
            MemoryBudget slowMemory,
            WorkerMetrics metrics,
            TimeSource time,
            Consumer<Throwable> onFailure) {}

    private interface Task {
        void run() throws InterruptedException;
    }

    private final SharedResources resources;
    private final BatchTopicFollower batchTopic;
    private final FastThreadPool fastThreads;
    private final SlowLane slowLane;
    private final BatchWatcher watcher;
    private final Announcer announcer;
    private final PeerRegistry peers;
    private final PositionCopies positions;
    private final CheckpointTopic checkpoints;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final List<Lane<?>> lanes = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private volatile Deployment deployment;

    /** Starts working. */
    WorkerRuntime(ClusterConnection cluster, Deployment first, SharedResources resources) {
        this.resources = resources;
        deployment = first;
        batchTopic = new BatchTopicFollower(cluster);
        peers = new PeerRegistry(resources.time);
        positions = new PositionCopies(cluster, first);
        checkpoints = new CheckpointTopic(cluster, batchTopic::compression);
        LaneContext context = new LaneContext(
                resources.profile.id(),
                resources.profile.threads(),
                this::deployment,
                KafkaClientFactory.to(cluster, first, positions),
                checkpoints,
                new ReplyTopics(cluster.configs()::findWritable, resources.time),
                COMMIT_INTERVAL,
                resources.slowMemory,
                batchTopic::isCancelled,
                batchTopic::compression,
                peers,
                resources.metrics,
                resources.time);
        fastThreads = new FastThreadPool(context, resources.fastMemory);
        for (int number = 0; number < context.threads(); number++) {
            lanes.add(new FastLane(context, fastThreads, number));
        }
        slowLane = new SlowLane(context, () -> fastThreads.busy() > 0);
        lanes.add(slowLane);
        TopicPartition ownedByWatcher = new TopicPartition(first.topics().slowJobs(), 0);
        watcher = new BatchWatcher(
                cluster,
                context,
                batchTopic,
                new RecordCleaner(cluster, positions, resources.time),
                () -> slowLane.clients.owned().contains(ownedByWatcher));
        announcer = new Announcer(
                cluster,
                context.worker(),
                peers,
                resources.time,
                batchTopic::compression,
                () -> List.of(
                        slowLane.report().inboxes(),
                        watcher.queues().stream()
                                .map(WorkerAnnouncement.QueueContents::priority)
                                .toList()),
                () -> slowLane.clients.isIdle(),
                this::announcement);
        start("puzzleq-cancellations", batchTopic::follow);
        for (Lane<?> lane : lanes) {
            start(lane == slowLane ? "puzzleq-slow" : "puzzleq-fast-" + lanes.indexOf(lane), lane::run);
        }
        start("puzzleq-announcer", announcer::run);

        // Another worker takes over whatever these two leave undone, so closing doesn't wait for them.
        newThread("puzzleq-batches", watcher::run).start();
        newThread("puzzleq-backlog", () -> publishBacklog(new BacklogPublisher(cluster, resources.time)))
                .start();
    }

    private void publishBacklog(BacklogPublisher backlog) throws InterruptedException {
        while (!closing.await(BACKLOG_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
            backlog.publish(slowLane.state.backlogOffsets());
        }
    }

    private void start(String name, Task task) {
        Thread thread = newThread(name, task);
        threads.add(thread);
        thread.start();
    }

    private Thread newThread(String name, Task task) {
        return Threads.named(name).newThread(() -> {
            try {
                task.run();
            } catch (InterruptedException | RuntimeException | Error e) {
                resources.onFailure.accept(e);
            }
        });
    }

    Deployment deployment() {
        return deployment;
    }

    /** Takes a later snapshot of the same topics. */
    void updatePartitionCounts(Deployment later) {
        if (!later.equals(deployment)) {
            deployment = later;
        }
    }

    /** Counts this worker and the live ones that have announced themselves. */
    int knownWorkers() {
        return 1 + peers.live().size();
    }

    boolean hasJoined() {
        return lanes.stream().allMatch(lane -> lane.clients.hasJoined());
    }

    boolean isStuck() {
        return lanes.stream().anyMatch(lane -> lane.clients.backoff.isStuck());
    }

    void discountOutage() {
        lanes.forEach(lane -> lane.clients.backoff.discountOutage());
    }

    Set<TopicPartition> partitions() {
        return lanes.stream().flatMap(lane -> lane.clients.owned().stream()).collect(Collectors.toSet());
    }

    Set<String> batchesWithRunningJobs() {
        return slowLane.report().running().stream()
                .flatMap(job -> Stream.ofNullable(job.batch()))
                .collect(Collectors.toSet());
    }

    private WorkerAnnouncement announcement(boolean leaving) {
        SlowLane.Report slow = slowLane.report();
        Runtime runtime = Runtime.getRuntime();
        return new WorkerAnnouncement(
                resources.profile,
                Math.min(
                        resources.profile.threads(),
                        (int) slow.running().stream().filter(job -> !job.held()).count() + fastThreads.busy()),
                runtime.totalMemory() - runtime.freeMemory(),
                resources.metrics.jobsPerSecond(),
                partitions().size(),
                slow.waiting(),
                slow.running(),
                slow.inboxes(),
                leaving ? List.of() : watcher.queues(),
                leaving);
    }

    /** Commits what is finished, saves running searches and leaves the groups. */
    void close() {
        closing.countDown();
        watcher.stop();
        batchTopic.stop();
        announcer.stop();
        lanes.forEach(Lane::stop);
        long deadline = System.nanoTime() + STOP_TIMEOUT.toNanos();
        try {
            for (Thread thread : threads) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        fastThreads.close();
        // A lookup may be waiting for Kafka, and the worker must not wait with it.
        Threads.named("puzzleq-close")
                .newThread(() -> {
                    checkpoints.close();
                    positions.close();
                })
                .start();
    }
}
