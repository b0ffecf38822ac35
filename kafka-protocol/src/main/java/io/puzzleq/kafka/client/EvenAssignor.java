package io.puzzleq.kafka.client;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.kafka.record.SubscriptionData;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.GroupSubscription;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Assigns each topic's partitions to workers in proportion to their threads, and moves as few as it can. Kafka's own
 * cooperative assignor balances only the total over all topics, which can leave a lone batch's queue to one worker.
 */
public final class EvenAssignor implements ConsumerPartitionAssignor, Configurable {
    private static final String NAME = "puzzleq-even";

    /** The consumer's property that holds a supplier of its {@link SubscriptionData}. */
    static final String SUBSCRIPTION_DATA = "puzzleq.subscription.data";

    private @Nullable Supplier<?> subscriptionData;

    /** Kafka creates the assignor by reflection. */
    public EvenAssignor() {}

    private static final class Member {
        final Subscription subscription;
        final SubscriptionData data;
        final List<TopicPartition> assigned = new ArrayList<>();

        /** Its partitions of the topic that is being assigned, with those that are costliest to move first. */
        final List<TopicPartition> owned = new ArrayList<>();

        int quota;
        int quotaOfAllTopics;

        Member(String id, Subscription subscription) {
            this.subscription = subscription;
            data = requireNonNullElse(
                    SubscriptionData.parse(subscription.userData()), new SubscriptionData(id, 1, Set.of()));
        }

        int generation() {
            return subscription.generationId().orElse(-1);
        }
    }

    @Override
    public void configure(Map<String, ?> config) {
        subscriptionData = (Supplier<?>) config.get(SUBSCRIPTION_DATA);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<RebalanceProtocol> supportedProtocols() {
        return List.of(RebalanceProtocol.COOPERATIVE);
    }

    @Override
    public ByteBuffer subscriptionUserData(Set<String> topics) {
        return ((SubscriptionData) requireNonNull(subscriptionData).get()).toBytes();
    }

    @Override
    public GroupAssignment assign(org.apache.kafka.common.Cluster metadata, GroupSubscription group) {
        Map<String, Member> members = new TreeMap<>();
        group.groupSubscription().forEach((id, subscription) -> members.put(id, new Member(id, subscription)));
        Set<String> topics = new TreeSet<>();
        members.values().forEach(member -> topics.addAll(member.subscription.topics()));
        for (String topic : topics) {
            assign(topic, requireNonNullElse(metadata.partitionCountForTopic(topic), 0), members.values());
        }
        Map<String, Assignment> assignments = new HashMap<>();
        members.forEach((id, member) -> assignments.put(id, new Assignment(member.assigned)));
        return new GroupAssignment(assignments);
    }

    private static void assign(String topic, int partitions, Collection<Member> all) {
        Set<TopicPartition> claimed = resolveOwners(topic, partitions, all);
        List<Member> members = all.stream()
                .filter(member -> member.subscription.topics().contains(topic))
                .toList();
        setQuotas(partitions, members);
        // A partition that a member still claims is not reassigned in this round. That member gives it up, and asks for
        // another round.
        Deque<TopicPartition> free = new ArrayDeque<>();
        for (int number = 0; number < partitions; number++) {
            free.add(new TopicPartition(topic, number));
        }
        free.removeAll(claimed);
        for (Member member : members) {
            int kept = Math.min(member.quota, member.owned.size());
            member.assigned.addAll(member.owned.subList(0, kept));
            member.quota -= kept;
        }
        // Members take turns, because the jobs of a small batch lie on neighbouring partitions.
        while (!free.isEmpty()) {
            for (Member member : members) {
                if (member.quota > 0 && !free.isEmpty()) {
                    member.quota--;
                    member.assigned.add(free.remove());
                }
            }
        }
    }

    /**
     * If several members claim a partition, the one of the latest generation owns it, and on a tie none does. Returns
     * all claimed partitions.
     */
    private static Set<TopicPartition> resolveOwners(String topic, int partitions, Collection<Member> members) {
        Map<TopicPartition, List<Member>> claims = new HashMap<>();
        for (Member member : members) {
            member.owned.clear();
            member.quota = 0;
            member.subscription.ownedPartitions().stream()
                    .filter(partition -> partition.topic().equals(topic) && partition.partition() < partitions)
                    .forEach(partition -> claims.computeIfAbsent(partition, key -> new ArrayList<>())
                            .add(member));
        }
        claims.forEach((partition, claimants) -> {
            claimants.sort(comparing(Member::generation).reversed());
            if (claimants.size() == 1
                    || claimants.get(0).generation() > claimants.get(1).generation()) {
                claimants.get(0).owned.add(partition);
            }
        });
        for (Member member : members) {
            member.owned.sort(comparing((TopicPartition it) ->
                            !member.data.partitionsWithRunningJobs().contains(it.toString()))
                    .thenComparingLong(it -> Integer.toUnsignedLong(Integer.reverse(it.partition()))));
        }
        return new HashSet<>(claims.keySet());
    }

    /**
     * Gives each partition in turn to the worker that has the fewest for its threads, and then to one of its members.
     */
    private static void setQuotas(int partitions, List<Member> members) {
        Map<String, WorkerQuota> workers = new TreeMap<>();
        for (Member member : members) {
            workers.computeIfAbsent(member.data.worker(), id -> new WorkerQuota())
                    .add(member);
        }
        for (int i = 0; i < partitions; i++) {
            WorkerQuota worker = Collections.min(
                    workers.values(),
                    comparingDouble((WorkerQuota it) -> it.quota == 0 ? 0 : (it.quota + 0.5) / it.threads)
                            .thenComparing(it -> it.quota >= it.owned)
                            .thenComparingInt(it -> it.quotaOfAllTopics));
            Member member = Collections.min(
                    worker.members,
                    comparing((Member it) -> it.quota)
                            .thenComparing(it -> it.quota >= it.owned.size())
                            .thenComparingInt(it -> it.quotaOfAllTopics));
            worker.quota++;
            worker.quotaOfAllTopics++;
            member.quota++;
            member.quotaOfAllTopics++;
        }
    }

    /** The totals of one worker's members. */
    private static final class WorkerQuota {
        final List<Member> members = new ArrayList<>();
        int threads;
        int owned;
        int quota;
        int quotaOfAllTopics;

        void add(Member member) {
            members.add(member);
            threads += member.data.threads();
            owned += member.owned.size();
            quotaOfAllTopics += member.quotaOfAllTopics;
        }
    }
}
