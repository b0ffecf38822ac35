package io.puzzleq.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.KafkaNodes;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.coordinator.transaction.generated.TransactionLogValue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Injects every kind of fault, on a broker of its own. Vary the round with -Djobs, -Dfaults, -Dseed and -Dkinds, which
 * is a pattern for the names of faults.
 */
@Tag("faults")
class FaultsIT {
    private static final long SEED = Long.getLong("seed", 1);
    private static final byte COMPLETE_ABORT = 5;

    private final Sandbox sandbox = new Sandbox().env("PUZZLEQ_PARTITIONS", "6");
    private ChildProcess broker;

    @AfterEach
    void closeSandbox() throws IOException {
        sandbox.close();
    }

    @Test
    void everyJobHasOneResultUnderEveryFault() throws Exception {
        List<FaultRound.Fault> kinds = Stream.of(FaultRound.Fault.values())
                .filter(fault ->
                        fault != FaultRound.Fault.CANCEL && fault.name().matches(System.getProperty("kinds", ".*")))
                .toList();
        List<FaultRound.Fault> faults = IntStream.range(0, Integer.getInteger("faults", kinds.size()))
                .mapToObj(i -> kinds.get(i % kinds.size()))
                .collect(Collectors.toList());
        Collections.shuffle(faults, new Random(SEED));
        int port = Sandbox.freePort();
        long jobs = Long.getLong("jobs", 210_000);
        long start = System.nanoTime();
        try (KafkaProxy proxy = new KafkaProxy(port)) {
            broker = sandbox.broker(port, "--advertise", proxy.address());
            FaultRound.BrokerFaults brokerFaults = new FaultRound.BrokerFaults() {
                @Override
                public void killBroker() throws Exception {
                    broker.close();
                    broker = sandbox.broker(port, "--advertise", proxy.address());
                }

                @Override
                public KafkaProxy proxy() {
                    return proxy;
                }
            };
            List<BatchStatus> statuses = new FaultRound(sandbox, SEED, jobs, 3, faults, brokerFaults)
                    .withLongSearches()
                    .run();
            assertThat(FaultRound.finished(statuses)).isEqualTo(jobs);
            long aborted = abortedTransactions();
            long handedOver = handOvers();
            System.out.printf(
                    Locale.ROOT,
                    "seed %d: %,d jobs after %d faults, %d aborted transactions and %d hand-overs, in %d s%n",
                    SEED,
                    jobs,
                    faults.size(),
                    aborted,
                    handedOver,
                    (System.nanoTime() - start) / 1_000_000_000);
            assertThat(aborted).as("aborted transactions").isPositive();
            assertThat(handedOver).as("hand-overs").isPositive();
        }
    }

    /** A slow job has one record, and one more for each hand-over. */
    private long handOvers() {
        List<String> keys = IntStream.concat(
                        IntStream.range(0, TopicLayout.DEFAULT.queues()), IntStream.of(TopicNames.EXPRESS))
                .mapToObj(queue -> PlainKafka.records(sandbox, TopicNames.DEFAULT.slowJobs(queue)))
                .flatMap(records -> records.stream().map(record -> PlainKafka.text(record.key())))
                .toList();
        return keys.size() - keys.stream().distinct().count();
    }

    /** Counts them in the broker's transaction log, because a killed worker can't report its own. */
    private long abortedTransactions() {
        AtomicLong aborted = new AtomicLong();
        PlainKafka.read(sandbox, "__transaction_state", record -> {
            if (record.value() != null) {
                ByteBuffer value = ByteBuffer.wrap(record.value());
                short version = value.getShort();
                aborted.addAndGet(
                        new TransactionLogValue(new ByteBufferAccessor(value), version).transactionStatus()
                                        == COMPLETE_ABORT
                                ? 1
                                : 0);
            }
        });
        return aborted.get();
    }

    @Test
    void everyJobHasOneResultAfterACancelDuringSubmit() throws Exception {
        sandbox.broker(0);
        BatchStatus status = new FaultRound(sandbox, SEED, 2_000_000, 1, List.of(FaultRound.Fault.CANCEL), null)
                .run()
                .get(0);
        assertThat(status.cancelled()).isPositive();
        assertThat(status.total()).isLessThan(2_000_000);
    }

    @Test
    void everyJobHasOneResultAfterOneBrokerOfThreeIsLost() throws Exception {
        List<ChildProcess> brokers = KafkaNodes.start(sandbox.env("JAVA_OPTS", "-XX:TieredStopAtLevel=1"), 3, "");
        List<FaultRound.Fault> faults = List.of(FaultRound.Fault.KILL_BROKER, FaultRound.Fault.KILL_WORKER);
        assertThat(FaultRound.finished(
                        new FaultRound(sandbox, SEED, 60_000, 2, faults, brokers.get((int) (SEED % 3))::close).run()))
                .isEqualTo(60_000);
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            assertThat(admin.describeTopics(admin.listTopics().names().get())
                            .allTopicNames()
                            .get()
                            .values())
                    .flatMap(TopicDescription::partitions)
                    .extracting(partition -> partition.replicas().size())
                    .containsOnly(3);

            ChildProcess setup =
                    sandbox.puzzleq("setup", "--replication-factor", "3").expect(0);
            assertThat(setup.out()).contains("REPLICAS").containsPattern("puzzleq.results +6 +3\n");
            assertThat(setup.err()).doesNotContain("delete.retention.ms");
            assertThat(sandbox.puzzleq("setup", "--replication-factor", "4")
                            .expect(3)
                            .err())
                    .contains("fewer than the 4 replicas");
            ConfigResource results = new ConfigResource(ConfigResource.Type.TOPIC, TopicNames.DEFAULT.results());
            assertThat(admin.describeConfigs(List.of(results))
                            .all()
                            .get()
                            .get(results)
                            .get("min.insync.replicas")
                            .value())
                    .isEqualTo("2");
            AlterConfigOp shortenDeleteRetention =
                    new AlterConfigOp(new ConfigEntry("delete.retention.ms", "600000"), AlterConfigOp.OpType.SET);
            admin.incrementalAlterConfigs(Map.of(
                            new ConfigResource(ConfigResource.Type.TOPIC, TopicNames.DEFAULT.tallies()),
                            List.of(shortenDeleteRetention)))
                    .all()
                    .get();
            assertThat(sandbox.puzzleq("setup").expect(0).err())
                    .contains("--topic puzzleq.tallies --delete-config delete.retention.ms");
        }
    }
}
