package io.puzzleq.solver.internal.game;

import static java.util.Objects.requireNonNull;

import io.puzzleq.solver.LightsOutGame.Outcome;
import io.puzzleq.solver.internal.search.SearchBudget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds the fewest presses for one board of a game with any rules. */
public final class GameSolver {
    private static final int INDEX_BITS = 12;
    private static final int INDEX_MASK = (1 << INDEX_BITS) - 1;

    private GameSolver() {}

    /** Solves one part of a board. The budget is a supplier, because a board with few solutions never needs one. */
    public static Outcome solve(GameAlgebra game, byte[] board, int part, int parts, Supplier<SearchBudget> budget) {
        long[] lights = game.pack(board);
        long[] solution = game.anySolution(lights);
        if (solution == null) {
            return new Outcome(-1, game.witness(lights), 0);
        }
        long[][] listed = game.kernel.listedPatterns;
        if (listed == null) {
            return search(game, lights, solution, part, parts, budget.get());
        }
        for (long[] cluster : listed) {
            if (game.digits.bits == 1 && solution.length == 1) {
                solution[0] = shortestInOneWord(solution[0], cluster);
            } else {
                makeShortest(game, solution, cluster);
            }
        }
        int least = game.digits.sum(solution);
        return new Outcome(least, game.digits.unpack(solution, game.cells), least);
    }

    /** The fast path for two states and up to 64 cells, in loops that the compiler unrolls. RulesBenchmark measures it. */
    private static long shortestInOneWord(long solution, long[] patterns) {
        int least = Long.SIZE;
        for (long pattern : patterns) {
            least = Math.min(least, Long.bitCount(solution ^ pattern));
        }
        long first = -1;
        for (long pattern : patterns) {
            if (Long.bitCount(solution ^ pattern) == least && Long.compareUnsigned(solution ^ pattern, first) < 0) {
                first = solution ^ pattern;
            }
        }
        return first;
    }

    /**
     * Adds the listed pattern that makes the solution shortest. The first pass finds the first and the last such pattern
     * without a branch, so the second pass only runs if there is a tie.
     */
    private static void makeShortest(GameAlgebra game, long[] solution, long[] listed) {
        PackedDigits digits = game.digits;
        int words = solution.length;
        int first = Integer.MAX_VALUE;
        int last = Integer.MAX_VALUE;
        for (int at = 0; at < listed.length; at += words) {
            int key = sumWith(digits, solution, listed, at) << INDEX_BITS;
            first = Math.min(first, key | at);
            last = Math.min(last, key | at ^ INDEX_MASK);
        }
        int best = first & INDEX_MASK;
        for (int at = best + words; at <= (~last & INDEX_MASK); at += words) {
            if (sumWith(digits, solution, listed, at) == first >>> INDEX_BITS
                    && isLexicographicallyLess(digits, solution, listed, at, best)) {
                best = at;
            }
        }
        for (int i = 0; i < words; i++) {
            solution[i] = digits.add(solution[i], listed[best + i]);
        }
    }

    private static int sumWith(PackedDigits digits, long[] solution, long[] listed, int at) {
        // With two words, the loop's overhead would cost more than its body.
        if (solution.length == 2) {
            return digits.sum(digits.add(solution[0], listed[at]))
                    + digits.sum(digits.add(solution[1], listed[at + 1]));
        }
        int sum = 0;
        for (int i = 0; i < solution.length; i++) {
            sum += digits.sum(digits.add(solution[i], listed[at + i]));
        }
        return sum;
    }

    private static boolean isLexicographicallyLess(
            PackedDigits digits, long[] solution, long[] listed, int one, int other) {
        int i = 0;
        while (listed[one + i] == listed[other + i]) {
            i++;
        }
        return Long.compareUnsigned(
                        digits.add(solution[i], listed[one + i]), digits.add(solution[i], listed[other + i]))
                < 0;
    }

    /**
     * Searches one part. The first few quiet patterns can be added in some number of combinations, and a part is a range of
     * those. Results name this scheme, so it must never change. If there are more parts than solutions, parts repeat.
     */
    private static Outcome search(
            GameAlgebra game, long[] lights, long[] solution, int part, int parts, SearchBudget budget) {
        PackedDigits digits = game.digits;
        long combinations = 1;
        int fixed = 0;
        for (KernelClusters.Cluster cluster : game.kernel.clusters) {
            for (HowellForm.Row row : cluster.patterns().rows()) {
                fixed += combinations < parts ? 1 : 0;
                combinations *= combinations < parts ? row.order() : 1;
            }
        }
        int steps = IntStream.range(0, game.cells)
                .map(cell -> (digits.modulus - digits.get(lights, cell)) % digits.modulus)
                .sum();
        int minPresses = (steps + game.maxCellsPerPress - 1) / game.maxCellsPerPress;
        Outcome best = null;
        int bound = Integer.MAX_VALUE;
        long first = part * combinations / parts;
        for (long combination = first;
                combination < Math.max(first + 1, (part + 1) * combinations / parts);
                combination++) {
            Outcome found = searchCombination(game, solution.clone(), fixed, combination, minPresses, budget);
            bound = Math.min(bound, found.lowerBound());
            best = best == null || found.presses() < best.presses() ? found : best;
        }
        return new Outcome(requireNonNull(best).presses(), best.cells(), bound);
    }

    private static Outcome searchCombination(
            GameAlgebra game, long[] presses, int fixed, long combination, int minPresses, SearchBudget budget) {
        PackedDigits digits = game.digits;
        List<ClusterSearch> searches = new ArrayList<>();
        int toFix = fixed;
        long rest = combination;
        int forced = digits.sum(presses);
        for (KernelClusters.Cluster cluster : game.kernel.clusters) {
            long[] base = digits.select(presses, cluster.cells());
            forced -= digits.sum(base);
            List<HowellForm.Row> rows = cluster.patterns().rows();
            // Reducing the base makes the parts independent of which solution the algebra gave.
            cluster.patterns().reduce(base, rows);
            int here = Math.min(toFix, rows.size());
            for (HowellForm.Row row : rows.subList(0, here)) {
                digits.addTimes(base, row.vector(), (int) (rest % row.order()), 0);
                rest /= row.order();
            }
            toFix -= here;
            searches.add(new ClusterSearch(
                    new KernelClusters.Cluster(
                            cluster.cells(), new HowellForm(digits, rows.subList(here, rows.size()))),
                    base,
                    budget));
        }
        improve(searches, minPresses - forced);
        searches.forEach(search -> digits.replace(presses, search.cluster.cells(), search.best));
        int bound = Math.max(
                minPresses,
                forced + searches.stream().mapToInt(ClusterSearch::lowerBound).sum());
        return new Outcome(digits.sum(presses), digits.unpack(presses, game.cells), bound);
    }

    /** Always takes the cheapest step of any cluster, so that one hard cluster can't use up the others' time. */
    private static void improve(List<ClusterSearch> searches, int minPresses) {
        PriorityQueue<ClusterSearch> open =
                new PriorityQueue<>(Comparator.comparingDouble(ClusterSearch::nanosForStep));
        searches.stream().filter(search -> search.weight() > 0).forEach(open::add);
        int weight = searches.stream().mapToInt(ClusterSearch::weight).sum();
        try {
            for (ClusterSearch next = open.poll();
                    next != null && (weight > minPresses || next.breaksTiesNext());
                    next = open.poll()) {
                weight -= next.weight();
                next.step();
                weight += next.weight();
                if (next.lowerBound() < next.weight()) {
                    open.add(next);
                }
            }
        } catch (SearchBudget.ExhaustedException stopped) {
            // Each search has a working solution with a proven bound at every moment.
        }
    }
}
