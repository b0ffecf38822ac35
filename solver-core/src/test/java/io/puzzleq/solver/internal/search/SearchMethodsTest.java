package io.puzzleq.solver.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.ObviousLightsOut;
import io.puzzleq.solver.RandomGrids;
import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.Wrap;
import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import io.puzzleq.solver.internal.chase.LightChaser;
import io.puzzleq.solver.internal.parallel.HelperThreads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks each search method on its own against enumeration in Gray code order. */
class SearchMethodsTest {
    private static SearchBudget budget(long memoryBytes) {
        return new SearchBudget(
                new SearchLimits(Duration.ofHours(1), memoryBytes, () -> false),
                HelperThreads.NONE,
                null,
                bytes -> {},
                () -> 0);
    }

    static BitMatrix bits(Grid grid) {
        BitMatrix bits = BitMatrix.blank(grid.rows(), grid.cols());
        for (int row = 0; row < grid.rows(); row++) {
            for (int col = 0; col < grid.cols(); col++) {
                if (grid.get(row, col)) {
                    bits.flip(row, col);
                }
            }
        }
        return bits;
    }

    @ParameterizedTest
    @CsvSource({"100", "4096", "50000"})
    void aSampledCeilingCutsNothingFromAList(int capacity) {
        BoardAlgebra algebra = new BoardAlgebra(61, 61, Wrap.NONE);
        Random random = new Random(9);
        for (Grid board : List.of(RandomGrids.allOn(61, 61), RandomGrids.solvable(random, 61, 61, Wrap.NONE, 0.5))) {
            SearchBudget budget = budget(1 << 28);
            List<CellGroups> classes = new ExactSearchState(
                            SolutionCoset.all(algebra, algebra.anySolution(bits(board))),
                            Grid.MAX_CELLS,
                            true,
                            new ExactSearchPosition(),
                            budget)
                    .classes();
            var member = new ParityClassPair(classes.get(0), classes.get(3)).first;
            assertThat(LowWeightPatterns.sampledCeiling(member.cells(), member.rank(), capacity, budget))
                    .isGreaterThanOrEqualTo(
                            new LowWeightPatterns(member.cells(), member.rank(), new AffineMap[0], capacity, budget)
                                    .minUnlistedWeight())
                    .isLessThan(61 * 61 / 8);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "19,19,NONE,true",
        "23,23,NONE,true",
        "33,33,NONE,true",
        "19,79,NONE,true",
        "59,59,NONE,true",
        "12,12,BOTH,true",
        "10,10,BOTH,true",
        "20,19,VERTICAL,true",
        "23,24,HORIZONTAL,true",
        "30,30,NONE,true",
        "17,17,BOTH,false",
        "9,9,NONE,false"
    })
    void everyMethodAgreesWithGrayCode(int rows, int cols, Wrap wrap, boolean hasHalfRanks) {
        Random random = new Random(8);
        BoardAlgebra algebra = new BoardAlgebra(rows, cols, wrap);
        List<Grid> boards = new ArrayList<>(List.of(RandomGrids.allOn(rows, cols)));
        for (double density :
                algebra.nullity() > 16 ? new double[] {0.5, 0.5} : new double[] {0.5, 0.5, 0.5, 0.5, 0.3, 0.1, 0.02}) {
            boards.add(RandomGrids.solvable(random, rows, cols, wrap, density));
        }
        ObviousLightsOut obvious = new ObviousLightsOut(rows, cols, wrap);
        for (Grid board : boards) {
            BitMatrix expected = bits(obvious.shortest(board));
            BitMatrix solution = algebra.anySolution(algebra.orient(bits(board)));
            SearchBudget budget = budget(1 << 28);

            ExactSearchState all = new ExactSearchState(
                    SolutionCoset.all(algebra, solution), Grid.MAX_CELLS, false, new ExactSearchPosition(), budget);
            ExactSearchRunner.weighAll(all, budget);
            assertThat(algebra.orient(all.shortest()).words()).isEqualTo(expected.words());

            ExactSearchState byParity = new ExactSearchState(
                    SolutionCoset.all(algebra, solution), Grid.MAX_CELLS, true, new ExactSearchPosition(), budget);
            assertThat(ParitySearch.appliesTo(byParity)).isEqualTo(hasHalfRanks);
            if (hasHalfRanks) {
                new ParitySearch(byParity, List.of(), budget).run();
                assertThat(algebra.orient(byParity.shortest()).words()).isEqualTo(expected.words());
                assertThat(byParity.lowerBound()).isEqualTo(expected.count());
            }

            BestSolution best = new BestSolution(solution);
            new InformationSetSearch(SolutionCoset.all(algebra, solution), best, new InformationSetPosition(), budget)
                    .search(1 << 21);
            assertThat(expected.count()).isBetween(best.lowerBound(), best.weight());
            assertThat(LightChaser.of(rows, cols, wrap)
                            .toggledBy(algebra.orient(best.presses()))
                            .words())
                    .isEqualTo(bits(board).words());
        }
    }

    /** The reference is the transform, since Gray code is too slow for the larger of these boards. */
    @ParameterizedTest
    @CsvSource({"47,47,NONE", "62,62,NONE", "18,24,BOTH"})
    void aCancelledSearchReportsValidBounds(int rows, int cols, Wrap wrap) {
        BoardAlgebra algebra = new BoardAlgebra(rows, cols, wrap);
        BitMatrix lights = algebra.orient(bits(RandomGrids.solvable(new Random(9), rows, cols, wrap, 0.5)));
        BitMatrix solution = algebra.anySolution(lights);
        ExactSearchState all = new ExactSearchState(
                SolutionCoset.all(algebra, solution),
                Grid.MAX_CELLS,
                false,
                new ExactSearchPosition(),
                budget(1 << 28));
        ExactSearchRunner.weighAll(all, budget(1 << 28));
        for (int checks : new int[] {0, 2, 4, 6, 8, 12, 16}) {
            AtomicInteger left = new AtomicInteger(checks);
            var limits = new SearchLimits(Duration.ofHours(1), 1 << 28, () -> left.getAndDecrement() <= 0);
            BestSolution best = FewestPressesSearch.search(
                    algebra,
                    lights,
                    solution,
                    0,
                    1,
                    new SearchBudget(limits, HelperThreads.NONE, null, bytes -> {}, () -> 0));
            assertThat(all.shortestWeight()).isBetween(best.lowerBound(), best.weight());
        }
        BestSolution whole = FewestPressesSearch.search(algebra, lights, solution, 0, 1, budget(1 << 28));
        assertThat(whole.presses().words()).isEqualTo(all.shortest().words());
        assertThat(whole.isProven()).isTrue();
    }
}
