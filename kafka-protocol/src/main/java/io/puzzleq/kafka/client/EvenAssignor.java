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
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Shares out each topic by itself, between workers by their threads, and moves as few partitions as it can. Kafka's
 * cooperative assignor evens out only the sum over all topics, which can leave a lone batch's queue to one worker.
 */
public final class EvenAssignor implements ConsumerPartitionAssignor, Configurable {
    public static final String NAME = "puzzleq-even";

    /** The consumer's property that holds a supplier of its {@link SubscriptionData}. */
    static final String SUBSCRIPTION_DATA = "puzzleq.seat";

    private @Nullable Supplier<?> subscriptionData;

    /** Kafka makes it. */
    public EvenAssignor() {}

    private static final class Member {
        final Subscription subscription;
        final SubscriptionData data;
        final List<TopicPartition> assigned = new ArrayList<>();

        /** Of the topic at hand: what it owns, dearest first, and how many it is to have. */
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

    /** Eager too, for a user's own eager assignor beside it. */
    @Override
    public List<RebalanceProtocol> supportedProtocols() {
        return List.of(RebalanceProtocol.COOPERATIVE, RebalanceProtocol.EAGER);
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
        // A partition that anyone still claims is left out. Its owner lets go, and asks for another round.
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
        // In turns, because a small batch lies on neighbouring partitions.
        while (!free.isEmpty()) {
            for (Member member : members) {
                if (member.quota > 0 && !free.isEmpty()) {
                    member.quota--;
                    member.assigned.add(free.remove());
                }
            }
        }
    }

    /** Of several who claim a partition the latest generation owns it, and on a tie nobody does. Returns all claims. */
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

    /** Deals the partitions one by one, to the worker that has fewest for its threads, and there to a member. */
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

    /** The sums over one worker's members. */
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
