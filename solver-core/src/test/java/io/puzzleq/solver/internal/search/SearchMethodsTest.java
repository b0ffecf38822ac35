package io.puzzleq.solver.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.ObviousLightsOut;
import io.puzzleq.solver.RandomGrids;
import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.Wrap;
import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.Chase;
import io.puzzleq.solver.internal.chase.Shape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each method alone against Gray code. */
class SearchMethodsTest {
    private static Allowance allowance(long memoryBytes) {
        return new Allowance(
                new SearchLimits(Duration.ofHours(1), memoryBytes, () -> false), Team.alone(), bytes -> {});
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
        Shape shape = new Shape(61, 61, Wrap.NONE);
        Random random = new Random(9);
        for (Grid board : List.of(RandomGrids.allOn(61, 61), RandomGrids.solvable(random, 61, 61, Wrap.NONE, 0.5))) {
            Allowance allowance = allowance(1 << 28);
            List<CellGroups> classes = new Coset(
                            Solutions.all(shape, shape.someSolution(bits(board))), Grid.MAX_CELLS, true, allowance)
                    .classes();
            var member = new ClassPair(classes.get(0), classes.get(3)).first;
            assertThat(PatternList.generousCeiling(member.cells(), member.rank(), capacity, allowance))
                    .isGreaterThanOrEqualTo(
                            new PatternList(member.cells(), member.rank(), new PatternMap[0], capacity, allowance)
                                    .leastUnlisted())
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
        Shape shape = new Shape(rows, cols, wrap);
        List<Grid> boards = new ArrayList<>(List.of(RandomGrids.allOn(rows, cols)));
        for (double density :
                shape.nullity() > 16 ? new double[] {0.5, 0.5} : new double[] {0.5, 0.5, 0.5, 0.5, 0.3, 0.1, 0.02}) {
            boards.add(RandomGrids.solvable(random, rows, cols, wrap, density));
        }
        for (Grid board : boards) {
            BitMatrix expected = bits(new ObviousLightsOut(board, wrap).shortest());
            BitMatrix some = shape.someSolution(shape.orient(bits(board)));
            Allowance allowance = allowance(1 << 28);

            Coset all = new Coset(Solutions.all(shape, some), Grid.MAX_CELLS, false, allowance);
            FewestPresses.weighAll(all, allowance);
            assertThat(shape.orient(all.lightest()).words()).isEqualTo(expected.words());

            Coset byParity = new Coset(Solutions.all(shape, some), Grid.MAX_CELLS, true, allowance);
            assertThat(ParitySearch.suits(byParity)).isEqualTo(hasHalfRanks);
            if (hasHalfRanks) {
                new ParitySearch(byParity, List.of(), allowance).run();
                assertThat(shape.orient(byParity.lightest()).words()).isEqualTo(expected.words());
                assertThat(byParity.lowerBound()).isEqualTo(expected.count());
            }

            Incumbent best = new Incumbent(some);
            new InformationSets(Solutions.all(shape, some), best, allowance).search(1 << 21);
            assertThat(expected.count()).isBetween(best.lowerBound(), best.weight());
            assertThat(Chase.of(rows, cols, wrap)
                            .toggledBy(shape.orient(best.presses()))
                            .words())
                    .isEqualTo(bits(board).words());
        }
    }

    /** Past Gray code's reach the two exact methods check each other, with lists too short to hold every pattern. */
    @ParameterizedTest
    @CsvSource({"47,47,NONE", "62,62,NONE", "18,24,BOTH"})
    void aSearchThatIsCutShortNeverClaimsTooMuch(int rows, int cols, Wrap wrap) {
        Shape shape = new Shape(rows, cols, wrap);
        BitMatrix lights = shape.orient(bits(RandomGrids.solvable(new Random(9), rows, cols, wrap, 0.5)));
        BitMatrix some = shape.someSolution(lights);
        Coset all = new Coset(Solutions.all(shape, some), Grid.MAX_CELLS, false, allowance(1 << 28));
        FewestPresses.weighAll(all, allowance(1 << 28));
        for (int checks : new int[] {0, 2, 4, 6, 8, 12, 16}) {
            AtomicInteger left = new AtomicInteger(checks);
            var limits = new SearchLimits(Duration.ofHours(1), 1 << 28, () -> left.getAndDecrement() <= 0);
            Incumbent best =
                    FewestPresses.search(shape, lights, some, 0, 1, new Allowance(limits, Team.alone(), bytes -> {}));
            assertThat(all.lightestWeight()).isBetween(best.lowerBound(), best.weight());
        }
        Incumbent whole = FewestPresses.search(shape, lights, some, 0, 1, allowance(1 << 28));
        assertThat(whole.presses().words()).isEqualTo(all.lightest().words());
        assertThat(whole.isProven()).isTrue();
    }
}
