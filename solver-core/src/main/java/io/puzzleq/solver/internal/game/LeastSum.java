package io.puzzleq.solver.internal.game;

import static java.util.Objects.requireNonNull;

import io.puzzleq.solver.internal.search.Allowance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The outcome for one board.
 *
 * @param cells the presses, or the witness
 * @param presses their sum, or -1
 * @param bound no solution that was to be searched has fewer
 */
public record LeastSum(byte[] cells, int presses, int bound) {
    private static final int PLACE_BITS = 12;
    private static final int PLACE_MASK = (1 << PLACE_BITS) - 1;

    /** A board with few solutions never asks for the allowance. */
    public static LeastSum of(Algebra game, byte[] board, int part, int parts, Supplier<Allowance> allowance) {
        long[] lights = game.pack(board);
        long[] some = game.someSolution(lights);
        if (some == null) {
            return new LeastSum(game.witness(lights), -1, 0);
        }
        long[][] listed = game.kernel.listed;
        if (listed == null) {
            return search(game, lights, some, part, parts, allowance.get());
        }
        for (long[] cluster : listed) {
            if (game.digits.bits == 1 && some.length == 1) {
                some[0] = lightestWord(some[0], cluster);
            } else {
                makeLightest(game, some, cluster);
            }
        }
        int least = game.digits.sum(some);
        return new LeastSum(game.digits.unpack(some, game.cells), least, least);
    }

    /** The usual game, in loops that the compiler unrolls; see RulesBenchmark. */
    private static long lightestWord(long some, long[] patterns) {
        int least = Long.SIZE;
        for (long pattern : patterns) {
            least = Math.min(least, Long.bitCount(some ^ pattern));
        }
        long first = -1;
        for (long pattern : patterns) {
            if (Long.bitCount(some ^ pattern) == least && Long.compareUnsigned(some ^ pattern, first) < 0) {
                first = some ^ pattern;
            }
        }
        return first;
    }

    /** With no branch on a sum, and a second look only where the first and the last of the lightest differ. */
    private static void makeLightest(Algebra game, long[] some, long[] listed) {
        Digits digits = game.digits;
        int words = some.length;
        int first = Integer.MAX_VALUE;
        int last = Integer.MAX_VALUE;
        for (int at = 0; at < listed.length; at += words) {
            int key = sumWith(digits, some, listed, at) << PLACE_BITS;
            first = Math.min(first, key | at);
            last = Math.min(last, key | at ^ PLACE_MASK);
        }
        int best = first & PLACE_MASK;
        for (int at = best + words; at <= (~last & PLACE_MASK); at += words) {
            if (sumWith(digits, some, listed, at) == first >>> PLACE_BITS
                    && readsLess(digits, some, listed, at, best)) {
                best = at;
            }
        }
        for (int i = 0; i < words; i++) {
            some[i] = digits.add(some[i], listed[best + i]);
        }
    }

    private static int sumWith(Digits digits, long[] some, long[] listed, int at) {
        if (some.length == 2) { // a loop this short costs more than what is in it
            return digits.sum(digits.add(some[0], listed[at])) + digits.sum(digits.add(some[1], listed[at + 1]));
        }
        int sum = 0;
        for (int i = 0; i < some.length; i++) {
            sum += digits.sum(digits.add(some[i], listed[at + i]));
        }
        return sum;
    }

    private static boolean readsLess(Digits digits, long[] some, long[] listed, int one, int other) {
        int i = 0;
        while (listed[one + i] == listed[other + i]) {
            i++;
        }
        return Long.compareUnsigned(digits.add(some[i], listed[one + i]), digits.add(some[i], listed[other + i])) < 0;
    }

    /**
     * A share fixes how often the first few patterns are added, to a run of the ways that there are. Results name this scheme,
     * so it must never change. Past one for each solution, shares repeat.
     */
    private static LeastSum search(Algebra game, long[] lights, long[] some, int part, int parts, Allowance allowance) {
        Digits digits = game.digits;
        long ways = 1;
        int fixed = 0;
        for (Kernel.Cluster cluster : game.kernel.clusters) {
            for (Echelon.Row row : cluster.patterns().rows()) {
                fixed += ways < parts ? 1 : 0;
                ways *= ways < parts ? row.order() : 1;
            }
        }
        int steps = IntStream.range(0, game.cells)
                .map(cell -> (digits.modulus - digits.get(lights, cell)) % digits.modulus)
                .sum();
        int floor = (steps + game.longestReach - 1) / game.longestReach;
        LeastSum best = null;
        int bound = Integer.MAX_VALUE;
        long first = part * ways / parts;
        for (long way = first; way < Math.max(first + 1, (part + 1) * ways / parts); way++) {
            LeastSum found = searchOneWay(game, some.clone(), fixed, way, floor, allowance);
            bound = Math.min(bound, found.bound);
            best = best == null || found.presses < best.presses ? found : best;
        }
        return new LeastSum(requireNonNull(best).cells, best.presses, bound);
    }

    private static LeastSum searchOneWay(
            Algebra game, long[] presses, int fixed, long way, int floor, Allowance allowance) {
        Digits digits = game.digits;
        List<ClusterSearch> searches = new ArrayList<>();
        int toFix = fixed;
        long rest = way;
        int forced = digits.sum(presses);
        for (Kernel.Cluster cluster : game.kernel.clusters) {
            long[] base = digits.select(presses, cluster.cells());
            forced -= digits.sum(base);
            List<Echelon.Row> rows = cluster.patterns().rows();
            cluster.patterns().reduce(base, rows); // so that shares don't depend on which solution came first
            int here = Math.min(toFix, rows.size());
            for (Echelon.Row row : rows.subList(0, here)) {
                digits.addTimes(base, row.vector(), (int) (rest % row.order()), 0);
                rest /= row.order();
            }
            toFix -= here;
            searches.add(new ClusterSearch(
                    new Kernel.Cluster(cluster.cells(), new Echelon(digits, rows.subList(here, rows.size()))),
                    base,
                    allowance));
        }
        improve(searches, floor - forced);
        searches.forEach(search -> digits.replace(presses, search.cluster.cells(), search.best));
        int bound = Math.max(
                floor, forced + searches.stream().mapToInt(ClusterSearch::bound).sum());
        return new LeastSum(digits.unpack(presses, game.cells), digits.sum(presses), bound);
    }

    /** The cheapest step first, so that one hard cluster starves no other. */
    private static void improve(List<ClusterSearch> searches, int floor) {
        PriorityQueue<ClusterSearch> open =
                new PriorityQueue<>(Comparator.comparingDouble(ClusterSearch::nanosForStep));
        searches.stream().filter(search -> search.weight() > 0).forEach(open::add);
        int weight = searches.stream().mapToInt(ClusterSearch::weight).sum();
        try {
            for (ClusterSearch next = open.poll();
                    next != null && (weight > floor || next.breaksTiesNext());
                    next = open.poll()) {
                weight -= next.weight();
                next.step();
                weight += next.weight();
                if (next.bound() < next.weight()) {
                    open.add(next);
                }
            }
        } catch (Allowance.ExhaustedException stopped) {
            // Each search has a working solution with a proven bound at every moment.
        }
    }
}
