package io.puzzleq.solver.internal.search;

import java.util.function.IntPredicate;
import java.util.function.LongConsumer;

/** Offers {@link WalshHadamardScan} to two-state games with other rules, whose signatures don't come from a chase. */
public final class WalshHadamardSearch {
    private WalshHadamardSearch() {}

    /**
     * Reports ever shorter choices of up to 62 quiet patterns. The last is the shortest, and there is none if no choice
     * weighs less than {@code weightToBeat}.
     *
     * @param signatures for each cell, a bit for each pattern that presses it
     */
    public static void findShorter(
            long[] signatures,
            IntPredicate isPressed,
            int patterns,
            int weightToBeat,
            ScanPosition position,
            SearchBudget budget,
            LongConsumer onChoice) {
        CellGroups cells = new CellGroups();
        for (int cell = 0; cell < signatures.length; cell++) {
            int pressed = isPressed.test(cell) ? 1 : 0;
            cells.baseWeight += pressed;
            cells.add(signatures[cell], 1 - 2 * pressed);
        }
        WalshHadamardScan.scan(
                cells, patterns, weightToBeat - 1, choice -> true, position, budget, (choice, weight) -> {
                    onChoice.accept(choice);
                    return weight - 1;
                });
    }
}
