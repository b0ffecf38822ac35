package io.puzzleq.kafka.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.kafka.record.SubscriptionData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.GroupSubscription;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class EvenAssignorTest {
    private static final List<String> TOPICS = List.of("a", "b", "c", "d");

    private final Map<String, SubscriptionData> members = new TreeMap<>();
    private final Map<String, List<TopicPartition>> owned = new HashMap<>();
    private final Map<String, Integer> generations = new HashMap<>();
    private int partitions = 4;

    /** Returns whether anyone lost a partition, and so would ask for another round. */
    private boolean round() {
        List<PartitionInfo> infos = new ArrayList<>();
        for (int number = 0; number < partitions * TOPICS.size(); number++) {
            infos.add(new PartitionInfo(TOPICS.get(number / partitions), number % partitions, null, null, null));
        }
        owned.keySet().retainAll(members.keySet());
        Map<String, Subscription> subscriptions = new HashMap<>();
        members.forEach((member, data) -> subscriptions.put(
                member,
                new Subscription(
                        TOPICS,
                        data.toBytes(),
                        owned.getOrDefault(member, List.of()),
                        generations.getOrDefault(member, 7),
                        Optional.empty())));
        var metadata = new org.apache.kafka.common.Cluster("id", List.of(), infos, Set.of(), Set.of());
        List<TopicPartition> claimed =
                owned.values().stream().flatMap(List::stream).toList();
        boolean revoked = false;
        for (var entry : new EvenAssignor()
                .assign(metadata, new GroupSubscription(subscriptions))
                .groupAssignment()
                .entrySet()) {
            List<TopicPartition> before = owned.getOrDefault(entry.getKey(), List.of());
            List<TopicPartition> after = entry.getValue().partitions();
            assertThat(after)
                    .as("none goes straight from one to another")
                    .allMatch(it -> before.contains(it) || !claimed.contains(it));
            revoked |= !after.containsAll(before);
            owned.put(entry.getKey(), after);
        }
        assertThat(owned.values().stream().flatMap(List::stream)).doesNotHaveDuplicates();
        return revoked;
    }

    private void settle() {
        if (round()) {
            assertThat(round()).as("a third round is needed").isFalse();
        }
        assertThat(owned.values().stream().flatMap(List::stream)).hasSize(partitions * TOPICS.size());
    }

    private int count(String worker, String topic) {
        return (int) members.keySet().stream()
                .filter(member -> members.get(member).worker().equals(worker))
                .flatMap(member -> owned.get(member).stream())
                .filter(partition -> partition.topic().equals(topic))
                .count();
    }

    @Test
    void workersComeAndGoAndEachGetsItsPartOfEveryTopic() {
        Random random = new Random(1);
        for (int step = 0; step < 500; step++) {
            String worker = "w" + random.nextInt(8);
            members.values().removeIf(data -> data.worker().equals(worker));
            int threads = random.nextInt(members.isEmpty() ? 1 : -3, 7);
            for (int member = 0; member < (step % 2 == 0 ? threads : Math.min(1, threads)); member++) {
                members.put(
                        worker + "-" + step + "-" + member,
                        new SubscriptionData(worker, step % 2 == 0 ? 1 : threads, Set.of()));
            }
            partitions += random.nextInt(20) == 0 ? 1 : 0;
            settle();
            assertThat(round())
                    .as("step %d moves partitions for no reason", step)
                    .isFalse();
            Map<String, Integer> workers = members.values().stream()
                    .collect(Collectors.toMap(SubscriptionData::worker, SubscriptionData::threads, Integer::sum));
            int allThreads = workers.values().stream().mapToInt(it -> it).sum();
            for (String topic : TOPICS) {
                IntSummaryStatistics counts = workers.keySet().stream()
                        .mapToInt(it -> count(it, topic))
                        .summaryStatistics();
                assertThat(counts.getMin() > 0 || counts.getMax() == 1).isTrue();
                workers.forEach((it, own) -> assertThat((double) count(it, topic))
                        .isLessThanOrEqualTo(1.5 + (double) partitions * own / allThreads));
            }
        }
    }

    @Test
    void aNewWorkerTakesNoPartitionWithARunningSearchIfThereIsAnother() {
        members.put("old", new SubscriptionData("old", 2, Set.of("a-1", "a-3")));
        settle();
        members.put("new", new SubscriptionData("new", 2, Set.of()));
        settle();
        assertThat(owned.get("old"))
                .contains(new TopicPartition("a", 1), new TopicPartition("a", 3))
                .hasSize(8);
    }

    @Test
    void aStaleClaimNeverWins() {
        members.put("stale", new SubscriptionData("stale", 9, Set.of()));
        members.put("current", new SubscriptionData("current", 1, Set.of()));
        generations.put("stale", 6);
        owned.put("stale", List.of(new TopicPartition("a", 0), new TopicPartition("a", 1)));
        owned.put("current", owned.get("stale"));
        round();
        assertThat(owned.get("stale")).doesNotContain(new TopicPartition("a", 0), new TopicPartition("a", 1));
    }
}
