package io.puzzleq.solver.internal.game;

import io.puzzleq.solver.LightsOutGame.Outcome;
import io.puzzleq.solver.internal.checkpoint.ResumableSearch;
import io.puzzleq.solver.internal.checkpoint.StateCodec;
import io.puzzleq.solver.internal.search.SearchBudget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Searches one part of the solutions of a board that has too many to list. The first few quiet patterns can be added in some
 * number of combinations, and a part is a range of those. Results name this scheme, so it must never change. If there are more
 * parts than solutions, parts repeat.
 */
final class GameSearch implements ResumableSearch {
    private final GameAlgebra game;
    private final PackedDigits digits;
    private final long[] solution;
    private final SearchBudget budget;
    private final int minPresses;
    private final int fixedPatterns;
    private final long firstCombination;
    private final long endCombination;

    // The findings of the combinations that are done.
    private long[] shortest = {};
    private int shortestWeight = Integer.MAX_VALUE;
    private int bound = Integer.MAX_VALUE;

    // The present combination, with its presses on cells that belong to no cluster.
    private long combination;
    private List<ClusterSearch> searches = List.of();
    private int forcedPresses;

    GameSearch(GameAlgebra game, long[] lights, long[] solution, int part, int parts, SearchBudget budget) {
        this.game = game;
        this.solution = solution;
        this.budget = budget;
        digits = game.digits;
        long combinations = 1;
        int fixed = 0;
        for (KernelClusters.Cluster cluster : game.kernel.clusters) {
            for (HowellForm.Row row : cluster.patterns().rows()) {
                fixed += combinations < parts ? 1 : 0;
                combinations *= combinations < parts ? row.order() : 1;
            }
        }
        fixedPatterns = fixed;
        firstCombination = part * combinations / parts;
        endCombination = Math.max(firstCombination + 1, (part + 1) * combinations / parts);
        int steps = IntStream.range(0, game.cells)
                .map(cell -> (digits.modulus - digits.get(lights, cell)) % digits.modulus)
                .sum();
        minPresses = (steps + game.maxCellsPerPress - 1) / game.maxCellsPerPress;
    }

    Outcome run() {
        begin(firstCombination);
        budget.resume(this, false);
        while (true) {
            improve();
            if (weight() < shortestWeight) {
                shortestWeight = weight();
                shortest = solution.clone();
                searches.forEach(search -> digits.replace(shortest, search.cluster.cells(), search.best));
            }
            bound = Math.min(bound, boundOfCombination());
            if (combination + 1 == endCombination) {
                return new Outcome(shortestWeight, digits.unpack(shortest, game.cells), bound);
            }
            begin(combination + 1);
        }
    }

    private void begin(long newCombination) {
        combination = newCombination;
        searches = new ArrayList<>();
        forcedPresses = digits.sum(solution);
        int toFix = fixedPatterns;
        long rest = combination;
        for (KernelClusters.Cluster cluster : game.kernel.clusters) {
            long[] base = digits.select(solution, cluster.cells());
            forcedPresses -= digits.sum(base);
            List<HowellForm.Row> rows = cluster.patterns().rows();
            // Reducing the base makes the parts independent of which solution the algebra gave.
            cluster.patterns().reduce(base, rows);
            int here = Math.min(toFix, rows.size());
            for (HowellForm.Row row : rows.subList(0, here)) {
                digits.addTimes(base, row.vector(), (int) (rest % row.order()), 0);
                rest /= row.order();
            }
            toFix -= here;
            HowellForm free = new HowellForm(digits, rows.subList(here, rows.size()));
            searches.add(new ClusterSearch(new KernelClusters.Cluster(cluster.cells(), free), base, budget));
        }
    }

    /**
     * Always takes the cheapest step of any cluster, so that one hard cluster can't use up the others' time. A tie goes by
     * the clusters' cells, so that a resumed search takes the steps in the same order.
     */
    private void improve() {
        PriorityQueue<ClusterSearch> open = new PriorityQueue<>(Comparator.comparingDouble(ClusterSearch::nanosForStep)
                .thenComparingInt(search -> search.cluster.cells()[0]));
        searches.stream().filter(ClusterSearch::isOpen).forEach(open::add);
        int weight = weight();
        try {
            for (ClusterSearch next = open.poll();
                    next != null && (weight > minPresses || next.breaksTiesNext() || next.isInMidStep());
                    next = open.poll()) {
                weight -= next.weight();
                next.step();
                weight += next.weight();
                if (next.isOpen()) {
                    open.add(next);
                }
            }
        } catch (SearchBudget.ExhaustedException stopped) {
            // Each search has a working solution with a proven bound at every moment.
        }
    }

    private int weight() {
        return forcedPresses + searches.stream().mapToInt(ClusterSearch::weight).sum();
    }

    private int boundOfCombination() {
        return Math.max(
                minPresses,
                forcedPresses
                        + searches.stream().mapToInt(ClusterSearch::lowerBound).sum());
    }

    @Override
    public void writeQuestion(StateCodec codec) {
        codec.transfer(new long[] {digits.modulus, minPresses, fixedPatterns, firstCombination, endCombination});
        codec.transfer(solution);
        for (KernelClusters.Cluster cluster : game.kernel.clusters) {
            codec.transfer(cluster.cells());
            codec.transfer(cluster.patterns().rows().size());
            cluster.patterns().rows().forEach(row -> codec.transfer(row.vector()));
        }
    }

    @Override
    public void transferState(StateCodec codec) {
        shortest = codec.transfer(shortest);
        shortestWeight = codec.transfer(shortestWeight);
        bound = codec.transfer(bound);
        long saved = codec.transfer(combination);
        if (saved != combination) {
            begin(saved);
        }
        searches.forEach(search -> search.transferState(codec));
    }

    @Override
    public int presses() {
        return Math.min(shortestWeight, weight());
    }

    @Override
    public int lowerBound() {
        return combination + 1 < endCombination ? minPresses : Math.min(bound, boundOfCombination());
    }

    /** The share is known once all that is left is one transform. */
    @Override
    public OptionalDouble shareDone() {
        List<ClusterSearch> open =
                searches.stream().filter(ClusterSearch::isOpen).toList();
        return open.size() == 1 && firstCombination + 1 == endCombination
                ? open.get(0).shareDone()
                : OptionalDouble.empty();
    }
}
