package io.puzzleq.worker.peers;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.NewerFormatException;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.Compression;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes this worker's announcements and reads those of the others, on a thread of its own. */
public final class Announcer {
    private static final Logger LOG = LoggerFactory.getLogger(Announcer.class);
    private static final Duration POLL = Duration.ofMillis(20);

    /** An idle worker seldom has news, and each poll costs time. */
    private static final Duration IDLE_POLL = Duration.ofMillis(200);

    /** An announcement is useless once it is late. */
    private static final Duration SEND_TIMEOUT = Duration.ofSeconds(3);

    private static final Duration CLOSE_TIMEOUT = Duration.ofMillis(500);
    private static final Duration RETRY_BACKOFF = Duration.ofMillis(200);
    private static final long INTERVAL_NANOS = 1_000_000_000;
    private static final long MIN_INTERVAL_NANOS = 100_000_000;

    private final ClusterConnection cluster;
    private final String worker;
    private final PeerRegistry peers;
    private final TimeSource time;
    private boolean warnedOfNewerFormat;
    private final Supplier<Compression> compression;
    private final Supplier<?> urgentNews;
    private final BooleanSupplier isIdle;
    private final Function<Boolean, WorkerAnnouncement> self;
    private volatile boolean stopping;

    /**
     * @param urgentNews gives a value that changes when others should hear from this worker at once
     * @param self builds an announcement, given whether the worker is leaving
     */
    public Announcer(
            ClusterConnection cluster,
            String worker,
            PeerRegistry peers,
            TimeSource time,
            Supplier<Compression> compression,
            Supplier<?> urgentNews,
            BooleanSupplier isIdle,
            Function<Boolean, WorkerAnnouncement> self) {
        this.cluster = cluster;
        this.worker = worker;
        this.peers = peers;
        this.time = time;
        this.compression = compression;
        this.urgentNews = urgentNews;
        this.isIdle = isIdle;
        this.self = self;
    }

    /** Throws only if Kafka refuses us for good. */
    public void run() throws InterruptedException {
        while (!stopping) {
            try {
                announceAndListen();
            } catch (KafkaException | OutOfMemoryError e) {
                if (KafkaFailures.isFatal(e)) {
                    throw e;
                }
                LOG.debug("can't announce this worker for now", e);
                time.sleep(RETRY_BACKOFF);
            }
        }
    }

    private void announceAndListen() {
        String topic = cluster.topics().announcements();
        Compression inUse = compression.get();
        Producer<byte[], byte[]> producer = cluster.settings().plainProducer(inUse, SEND_TIMEOUT);
        try (TopicReader topicReader = new TopicReader(cluster, topic, cluster.endOffsets(topic))) {
            Object announced = List.of();
            long announcedAt = time.nanos() - INTERVAL_NANOS;
            long readBackAt = time.nanos();
            while (!stopping) {
                if (inUse != compression.get()) {
                    return;
                }
                if (time.nanos() - readBackAt > WorkerAnnouncement.LIFETIME.toNanos()) {
                    // A client's network thread may have died, so both clients are replaced.
                    throw new TimeoutException("our own announcements don't come back");
                }
                long since = time.nanos() - announcedAt;
                if (since >= INTERVAL_NANOS || since >= MIN_INTERVAL_NANOS && !announced.equals(urgentNews.get())) {
                    announced = urgentNews.get();
                    producer.send(self.apply(false).toRecord(cluster.topics()));
                    announcedAt = time.nanos();
                }
                if (listen(topicReader)) {
                    readBackAt = time.nanos();
                }
            }
            producer.send(self.apply(true).toRecord(cluster.topics()));
        } finally {
            producer.close(stopping ? CLOSE_TIMEOUT : Duration.ZERO);
        }
    }

    /** Returns whether one of our own announcements came back. */
    private boolean listen(TopicReader topicReader) {
        AtomicBoolean readBack = new AtomicBoolean();
        topicReader.poll(isIdle.getAsBoolean() ? IDLE_POLL : POLL, record -> {
            WorkerAnnouncement announcement = parse(record.value());
            if (announcement != null && announcement.profile().id().equals(worker)) {
                readBack.set(true);
            } else if (announcement != null) {
                peers.update(announcement);
            }
        });
        return readBack.get();
    }

    public void stop() {
        stopping = true;
    }

    private @Nullable WorkerAnnouncement parse(byte @Nullable [] value) {
        try {
            return WorkerAnnouncement.parse(value);
        } catch (NewerFormatException e) {
            if (!warnedOfNewerFormat) {
                LOG.warn("handing no jobs to some workers: {}", e.getMessage());
            }
            warnedOfNewerFormat = true;
            return null;
        }
    }
}
