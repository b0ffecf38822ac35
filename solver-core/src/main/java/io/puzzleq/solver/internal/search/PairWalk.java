package io.puzzleq.solver.internal.search;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Offers a coset its solutions by rising weight on one pair of classes, weighing each on the other two. */
final class PairWalk {
    /** Patterns expanded at a time: their bit vectors stay in the first-level cache. */
    private static final int CHUNK = 128;

    private record Level(int weight, int firstBucket, int secondBucket) {}

    private record Side(ClassPair.Member member, PatternList list, PatternMap third, PatternMap fourth) {}

    /** The patterns of a bucket that have the same shared bits. */
    private record Slice(Side side, int[] patterns, int from, int to) {
        int size() {
            return to - from;
        }
    }

    private final Coset coset;
    private final Allowance allowance;
    private final Side first;
    private final Side second;
    private final ClassWeigher third;
    private final ClassWeigher fourth;
    private final int leastOfFourth;
    private final PriorityQueue<Level> levels = new PriorityQueue<>(Comparator.comparingInt(Level::weight));
    private final long[][] chunk;
    private long work;

    /** The lists are the pair's own two; {@code others} are the other two classes. */
    PairWalk(
            Coset coset,
            ClassPair pair,
            List<PatternList> lists,
            List<CellGroups> others,
            int leastOfFourth,
            Allowance allowance) {
        this.coset = coset;
        this.allowance = allowance;
        this.leastOfFourth = leastOfFourth;
        third = new ClassWeigher(others.get(0));
        fourth = new ClassWeigher(others.get(1));
        first = side(pair.first, lists.get(0), third.origin(), fourth.origin());
        second = side(pair.second, lists.get(1), new long[third.words()], new long[fourth.words()]);
        chunk = new long[CHUNK][third.words()];
        enqueue(0, 0);
    }

    private Side side(ClassPair.Member member, PatternList list, long[] thirdOrigin, long[] fourthOrigin) {
        return new Side(member, list, map(member, third, thirdOrigin), map(member, fourth, fourthOrigin));
    }

    private PatternMap map(ClassPair.Member member, ClassWeigher weigher, long[] origin) {
        allowance.spend(4096L * weigher.words());
        return new PatternMap(
                origin,
                Arrays.stream(member.choiceOfBit()).mapToObj(weigher::flips).toList());
    }

    private void enqueue(int i, int j) {
        if (i < first.list.buckets.size() && j < second.list.buckets.size()) {
            levels.add(new Level(first.list.buckets.get(i).weight + second.list.buckets.get(j).weight, i, j));
        }
    }

    /** Every solution that is lighter than this on the pair has been offered. */
    int frontier() {
        return levels.isEmpty() ? leastUnlisted() : Math.min(levels.element().weight, leastUnlisted());
    }

    private int leastUnlisted() {
        return Math.min(
                first.list.leastUnlisted() + second.list.least(), second.list.leastUnlisted() + first.list.least());
    }

    /** False once the frontier can only move with longer lists. */
    boolean canAdvance() {
        return frontier() < leastUnlisted();
    }

    long work() {
        return work;
    }

    void advance() {
        Level level = levels.remove();
        PatternList.Bucket a = first.list.buckets.get(level.firstBucket);
        PatternList.Bucket b = second.list.buckets.get(level.secondBucket);
        for (int i = 0, j = 0; i < a.size && j < b.size; ) {
            long shared = Math.max(first.member.shared(a.patterns[i]), second.member.shared(b.patterns[j]));
            Slice left = slice(first, a, i, shared);
            Slice right = slice(second, b, j, shared);
            if (left.size() <= right.size()) {
                combine(left, right, level.weight);
            } else {
                combine(right, left, level.weight);
            }
            i = left.to;
            j = right.to;
        }
        enqueue(level.firstBucket, level.secondBucket + 1);
        if (level.secondBucket == 0) {
            enqueue(level.firstBucket + 1, 0);
        }
        spend(a.size + b.size + 64L);
    }

    private static Slice slice(Side side, PatternList.Bucket bucket, int start, long shared) {
        int from = start;
        while (from < bucket.size && side.member.shared(bucket.patterns[from]) < shared) {
            from++;
        }
        int to = from;
        while (to < bucket.size && side.member.shared(bucket.patterns[to]) == shared) {
            to++;
        }
        return new Slice(side, bucket.patterns, from, to);
    }

    private void combine(Slice few, Slice many, int pairWeight) {
        long[] streamed = new long[third.words()];
        for (int start = few.from; start < few.to; start += CHUNK) {
            int count = Math.min(CHUNK, few.to - start);
            for (int i = 0; i < count; i++) {
                few.side.third.apply(few.patterns[start + i], chunk[i]);
            }
            for (int j = many.from; j < many.to; j++) {
                many.side.third.apply(many.patterns[j], streamed);
                int room = coset.lightestWeight() - pairWeight - leastOfFourth;
                for (int i = 0; i < count; i++) {
                    int thirdWeight = third.weigh(chunk[i], streamed);
                    if (thirdWeight <= room) {
                        offer(few.side, few.patterns[start + i], many.side, many.patterns[j], pairWeight + thirdWeight);
                    }
                }
                spend((count + 4L) * (streamed.length + 1));
            }
        }
    }

    private void offer(Side a, int aPattern, Side b, int bPattern, int weightOfThree) {
        long[] fromA = a.fourth.apply(aPattern, new long[fourth.words()]);
        long[] fromB = b.fourth.apply(bPattern, new long[fourth.words()]);
        int weight = weightOfThree + fourth.weigh(fromA, fromB);
        if (weight <= coset.lightestWeight()) {
            coset.offer(a.member.choice(aPattern) ^ b.member.choice(bPattern), weight);
        }
        allowance.spend(10L * fromA.length);
    }

    private void spend(long amount) {
        work += amount;
        allowance.spend(amount);
    }
}
