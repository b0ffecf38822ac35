package io.puzzleq.solver.internal.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongConsumer;

/** Enumerates solutions by rising weight on one pair of parity classes, for {@link ParitySearch}. */
final class ClassPairEnumerator {
    /* A level is one bucket of patterns from each class of the pair, and a priority queue gives the levels by rising weight.
     * Within a level, any two patterns that agree on their shared bits make one solution. It is weighed on the third class,
     * and on the fourth only if it can still be the shortest. That weighing is cut into tasks, which helper threads can
     * take.
     *
     * The tasks of one weight have the same order however long the lists are, because a list holds all of a bucket or none of
     * it. So an enumerator with other lists can go on from a saved frontier. */

    /** This many patterns are expanded at a time, so that their bit vectors stay in the first-level cache. */
    private static final int CHUNK_PATTERNS = 128;

    /** This many pairs of patterns take about a millisecond. */
    private static final int PAIRS_PER_TASK = 1 << 16;

    private static final int MAX_QUEUED_TASKS = 4096;

    private record Level(int weight, int firstBucket, int secondBucket) {}

    private record Side(ParityClassPair.Member member, LowWeightPatterns list, AffineMap third, AffineMap fourth) {}

    /** The patterns of a bucket that have the same shared bits. */
    private record Slice(Side side, int[] patterns, int from, int to) {
        int size() {
            return to - from;
        }
    }

    /** Up to one chunk of one class's patterns, each to be combined with some patterns of the other class. */
    private record WeighingTask(Slice few, Slice many) {}

    private record Candidate(long choice, int weight) {}

    private final ExactSearchState state;
    private final List<SolutionCoset.SymmetryMap> images;
    private final List<WeighingTask> tasks = new ArrayList<>();
    private final SearchBudget budget;
    private final Side first;
    private final Side second;
    private final ParityClassWeigher third;
    private final ParityClassWeigher fourth;
    private final int minFourthWeight;
    private final PriorityQueue<Level> levels =
            new PriorityQueue<>(Comparator.comparingInt(Level::weight).thenComparingInt(Level::firstBucket));
    private final ExactSearchPosition.Frontier reached;

    // These two count only for the weight that is being enumerated.
    private long work;
    private long tasksSeen;

    /** {@code lists} has the patterns of the pair's own two classes, and {@code others} has the cells of the other two. */
    ClassPairEnumerator(
            ExactSearchState state,
            List<SolutionCoset.SymmetryMap> images,
            ParityClassPair pair,
            List<LowWeightPatterns> lists,
            List<CellGroups> others,
            int minFourthWeight,
            ExactSearchPosition.Frontier reached,
            SearchBudget budget) {
        this.reached = reached;
        this.state = state;
        this.images = images;
        this.budget = budget;
        this.minFourthWeight = minFourthWeight;
        third = new ParityClassWeigher(others.get(0));
        fourth = new ParityClassWeigher(others.get(1));
        first = side(pair.first, lists.get(0), third.origin(), fourth.origin());
        second = side(pair.second, lists.get(1), new long[third.words()], new long[fourth.words()]);

        enqueue(0, 0);
        while (!levels.isEmpty() && levels.element().weight < reached.weight) {
            enqueueSuccessors(levels.remove());
        }
    }

    private Side side(ParityClassPair.Member member, LowWeightPatterns list, long[] thirdOrigin, long[] fourthOrigin) {
        return new Side(member, list, map(member, third, thirdOrigin), map(member, fourth, fourthOrigin));
    }

    private AffineMap map(ParityClassPair.Member member, ParityClassWeigher weigher, long[] origin) {
        budget.spend(4096L * weigher.words());
        return new AffineMap(
                origin,
                Arrays.stream(member.choiceOfBit()).mapToObj(weigher::flips).toList());
    }

    private void enqueueSuccessors(Level level) {
        enqueue(level.firstBucket, level.secondBucket + 1);
        if (level.secondBucket == 0) {
            enqueue(level.firstBucket + 1, 0);
        }
    }

    private void enqueue(int i, int j) {
        if (i < first.list.buckets.size() && j < second.list.buckets.size()) {
            levels.add(new Level(first.list.buckets.get(i).weight + second.list.buckets.get(j).weight, i, j));
        }
    }

    /** Every solution whose weight on the pair is below this has been offered. */
    int frontier() {
        int next = levels.isEmpty() ? minUnlistedWeight() : Math.min(levels.element().weight, minUnlistedWeight());
        return Math.max(reached.weight, next);
    }

    private int minUnlistedWeight() {
        return Math.min(
                first.list.minUnlistedWeight() + second.list.minWeight(),
                second.list.minUnlistedWeight() + first.list.minWeight());
    }

    /** Returns false once the frontier can only move with longer lists. */
    boolean canAdvance() {
        return frontier() < minUnlistedWeight();
    }

    long work() {
        return reached.work;
    }

    /** Offers all solutions of the frontier's weight. */
    void advance() {
        int weight = levels.element().weight;
        assert weight == reached.weight || reached.tasksDone == 0;
        reached.weight = weight;
        work = 0;
        tasksSeen = 0;
        while (!levels.isEmpty() && levels.element().weight == weight) {
            queueTasks(levels.remove());
        }
        runQueuedTasks(weight);
        reached.weight++;
        reached.tasksDone = 0;
        reached.work += work;
    }

    private void queueTasks(Level level) {
        LowWeightPatterns.Bucket a = first.list.buckets.get(level.firstBucket);
        LowWeightPatterns.Bucket b = second.list.buckets.get(level.secondBucket);
        for (int i = 0, j = 0; i < a.size && j < b.size; ) {
            long shared = Math.max(first.member.shared(a.patterns[i]), second.member.shared(b.patterns[j]));
            Slice left = slice(first, a, i, shared);
            Slice right = slice(second, b, j, shared);
            if (left.size() <= right.size()) {
                queueTasks(left, right, level.weight);
            } else {
                queueTasks(right, left, level.weight);
            }
            i = left.to;
            j = right.to;
        }
        enqueueSuccessors(level);
        work += a.size + b.size + 64L;
        budget.spend(a.size + b.size + 64L);
    }

    private static Slice slice(Side side, LowWeightPatterns.Bucket bucket, int start, long shared) {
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

    private void queueTasks(Slice few, Slice many, int pairWeight) {
        for (int start = few.from; start < few.to; start += CHUNK_PATTERNS) {
            Slice chunk = new Slice(few.side, few.patterns, start, Math.min(few.to, start + CHUNK_PATTERNS));
            int step = PAIRS_PER_TASK / (chunk.size() + 4);
            for (int from = many.from; from < many.to; from += step) {
                if (tasksSeen++ >= reached.tasksDone) {
                    tasks.add(new WeighingTask(
                            chunk, new Slice(many.side, many.patterns, from, Math.min(many.to, from + step))));
                }
                if (tasks.size() == MAX_QUEUED_TASKS) {
                    runQueuedTasks(pairWeight);
                }
            }
            work += (chunk.size() + 4L) * many.size() * (third.words() + 1);
        }
    }

    private void runQueuedTasks(int pairWeight) {
        List<WeighingTask> queued = List.copyOf(tasks);
        tasks.clear();
        budget.runInOrder(
                queued.size(), (number, spend) -> weigh(queued.get((int) number), pairWeight, spend), found -> {
                    for (Candidate candidate : found) {
                        state.offer(candidate.choice, candidate.weight);
                        images.forEach(image -> state.offer(image.apply(candidate.choice), candidate.weight));
                    }
                    reached.tasksDone++;
                });
    }

    /** Returns the task's solutions that weigh no more than the shortest so far. Any thread may call it. */
    private List<Candidate> weigh(WeighingTask task, int pairWeight, LongConsumer spend) {
        Slice few = task.few;
        Slice many = task.many;
        long[][] chunk = new long[few.size()][];
        Arrays.setAll(chunk, i -> few.side.third.apply(few.patterns[few.from + i], new long[third.words()]));
        long[] streamed = new long[third.words()];
        long[] ofFew = new long[fourth.words()];
        long[] ofMany = new long[fourth.words()];
        List<Candidate> found = new ArrayList<>();
        int shortest = state.shortestWeight();
        for (int j = many.from; j < many.to; j++) {
            many.side.third.apply(many.patterns[j], streamed);
            for (int i = 0; i < chunk.length; i++) {
                int weight = pairWeight + third.weigh(chunk[i], streamed);
                if (weight + minFourthWeight <= shortest) {
                    int pattern = few.patterns[few.from + i];
                    weight += fourth.weigh(
                            few.side.fourth.apply(pattern, ofFew), many.side.fourth.apply(many.patterns[j], ofMany));
                    if (weight <= shortest) {
                        shortest = weight;
                        found.add(new Candidate(
                                few.side.member.choice(pattern) ^ many.side.member.choice(many.patterns[j]), weight));
                    }
                }
            }
            spend.accept((chunk.length + 4L) * (streamed.length + 1));
        }
        return found;
    }
}
