package io.puzzleq.solver.internal.game;

import io.puzzleq.solver.LightsOutGame.Outcome;
import io.puzzleq.solver.internal.search.SearchBudget;
import java.util.function.Supplier;

/** Finds the fewest presses for one board of a game with any rules. */
public final class GameSolver {
    private static final int INDEX_BITS = 12;
    private static final int INDEX_MASK = (1 << INDEX_BITS) - 1;

    private GameSolver() {}

    /**
     * Solves one part of a board.
     *
     * @param budget is a supplier, because a board with few solutions never needs one
     * @param duringAlgebra is called while the first witness of a game is worked out, and may throw
     */
    public static Outcome solve(
            GameAlgebra game,
            byte[] board,
            int part,
            int parts,
            Supplier<SearchBudget> budget,
            Runnable duringAlgebra) {
        long[] lights = game.pack(board);
        long[] solution = game.anySolution(lights);
        if (solution == null) {
            return new Outcome(-1, game.witness(lights, duringAlgebra), 0);
        }
        long[][] listed = game.kernel.listedPatterns;
        if (listed == null) {
            return new GameSearch(game, lights, solution, part, parts, budget.get()).run();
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
}
