package io.puzzleq.solver.internal.search;

import java.util.function.IntPredicate;
import java.util.function.LongConsumer;

/** The transform, for solutions that come from elsewhere than a chase. */
public final class WalshHadamardSearch {
    private WalshHadamardSearch() {}

    /**
     * Tells of ever lighter choices of up to 62 patterns. The last is the lightest, unless the base is.
     *
     * @param signatures for each cell, a bit for each pattern that holds it
     */
    public static void findShorter(
            long[] signatures,
            IntPredicate isPressed,
            int patterns,
            int weightToBeat,
            SearchBudget budget,
            LongConsumer onChoice) {
        CellGroups cells = new CellGroups();
        for (int cell = 0; cell < signatures.length; cell++) {
            int pressed = isPressed.test(cell) ? 1 : 0;
            cells.baseWeight += pressed;
            cells.add(signatures[cell], 1 - 2 * pressed);
        }
        WalshHadamardScan.scan(cells, patterns, weightToBeat - 1, choice -> true, budget, (choice, weight) -> {
            onChoice.accept(choice);
            return weight - 1;
        });
    }
}
