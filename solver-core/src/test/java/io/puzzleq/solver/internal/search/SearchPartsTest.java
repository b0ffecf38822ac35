package io.puzzleq.solver.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutPart;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.LightsOutSolver;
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
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks parts, symmetry and every bound against weighing each solution in turn. */
class SearchPartsTest {
    private static final SearchLimits AMPLE_LIMITS = new SearchLimits(Duration.ofHours(1), 1 << 28, () -> false);
    private final LightsOutSolver solver = new LightsOutSolver();
    private final Random random = new Random(11);

    private static SearchBudget budget() {
        return new SearchBudget(AMPLE_LIMITS, HelperThreads.NONE, null, bytes -> {}, () -> 0);
    }

    /** Returns the all-on board, a board with no symmetry, and one with each single symmetry. */
    private List<Grid> boards(int rows, int cols, Wrap wrap) {
        List<Grid> boards = new ArrayList<>(
                List.of(RandomGrids.allOn(rows, cols), RandomGrids.solvable(random, rows, cols, wrap, 0.5)));
        for (int symmetry = 1; symmetry < (rows == cols && wrap.horizontal() == wrap.vertical() ? 6 : 4); symmetry++) {
            Grid presses = RandomGrids.of(random, rows, cols, 0.5);
            int bits = symmetry;
            Grid image = presses;
            Grid sum = presses;
            for (int turn = 0; turn < (symmetry == 5 ? 3 : 1); turn++) {
                Grid last = image;
                image = Grid.from(rows, cols, (row, col) -> {
                    int r = (bits & 1) == 0 ? row : rows - 1 - row;
                    int c = (bits & 2) == 0 ? col : cols - 1 - col;
                    return bits < 4 ? last.get(r, c) : last.get(c, r);
                });
                sum = sum.xor(image);
            }
            boards.add(ObviousLightsOut.toggledBy(sum, wrap));
        }
        return boards;
    }

    private static List<BitMatrix> members(SolutionCoset solutions) {
        return LongStream.range(0, 1L << solutions.dimension())
                .mapToObj(choice -> solutions.get(BitSet.valueOf(new long[] {choice})))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"9,9,NONE", "4,4,NONE", "6,6,BOTH", "5,5,BOTH", "5,6,HORIZONTAL", "6,5,VERTICAL", "5,71,NONE"})
    void partsHoldEverySolutionOnce(int rows, int cols, Wrap wrap) {
        BoardAlgebra algebra = new BoardAlgebra(rows, cols, wrap);
        for (Grid board : boards(rows, cols, wrap)) {
            BitMatrix lights = algebra.orient(SearchMethodsTest.bits(board));
            SolutionCoset all = SolutionCoset.all(algebra, algebra.anySolution(lights));
            for (int n : new int[] {1, 2, 3, 7, 8, 1 << algebra.nullity()}) {
                List<String> met = new ArrayList<>();
                for (int k = 0; k < Math.min(n, 1 << algebra.nullity()); k++) {
                    members(all.part(k, n, Symmetry.of(algebra, lights), budget()))
                            .forEach(one -> met.add(Arrays.toString(one.words())));
                }
                assertThat(met.stream().sorted().toList())
                        .isEqualTo(members(all).stream()
                                .map(one -> Arrays.toString(one.words()))
                                .sorted()
                                .toList());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "19,19,NONE",
        "23,23,NONE",
        "33,33,NONE",
        "12,12,BOTH",
        "10,10,BOTH",
        "20,19,VERTICAL",
        "23,24,HORIZONTAL",
        "17,17,BOTH"
    })
    void eachMethodIsExactOrSoundOnEachPart(int rows, int cols, Wrap wrap) {
        BoardAlgebra algebra = new BoardAlgebra(rows, cols, wrap);
        for (Grid board : boards(rows, cols, wrap)) {
            BitMatrix lights = SearchMethodsTest.bits(board);
            List<Symmetry> symmetries = Symmetry.of(algebra, lights);
            SolutionCoset all = SolutionCoset.all(algebra, algebra.anySolution(lights));
            for (int n : new int[] {1, 3, 40}) {
                SolutionCoset part = all.part(random.nextInt(n), n, symmetries, budget());
                ExactSearchState plain =
                        new ExactSearchState(part, Grid.MAX_CELLS, false, new ExactSearchPosition(), budget());
                ExactSearchRunner.weighAll(plain, budget());
                if (n > 3) {
                    assertThat(plain.shortestWeight())
                            .isEqualTo(members(part).stream()
                                    .mapToInt(BitMatrix::count)
                                    .min()
                                    .orElseThrow());
                }

                ExactSearchState mirrored = new ExactSearchState(
                        part, plain.shortestWeight() + random.nextInt(30), true, new ExactSearchPosition(), budget());
                ExactSearchRunner.searchExactly(mirrored, part.symmetryMaps(symmetries, budget()), budget());
                assertThat(mirrored.shortest().words())
                        .isEqualTo(plain.shortest().words());
                assertThat(mirrored.lowerBound()).isEqualTo(plain.shortestWeight());

                BestSolution best = new BestSolution(part.base());
                InformationSetSearch sets =
                        new InformationSetSearch(part, best, new InformationSetPosition(), budget());
                sets.search(1 << 16);
                sets.deepen(1 << 22);
                assertThat(plain.shortestWeight()).isBetween(best.lowerBound(), best.weight());
            }
            BestSolution first = new BestSolution(all.base());
            new SymmetricSolutionSearch()
                    .search(all, symmetries, 1e9, new ExactSearchRunner(first, budget()), budget());
            assertThat(LightChaser.of(rows, cols, wrap)
                            .toggledBy(first.presses())
                            .words())
                    .isEqualTo(lights.words());
            assertThat(first.lowerBound()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({"35,27,NONE,true", "62,62,NONE,true", "18,24,BOTH,false", "19,19,NONE,false"})
    void partsTogetherProveWhatWeighingAllFinds(int rows, int cols, Wrap wrap, boolean usesParitySearch) {
        BoardAlgebra algebra = new BoardAlgebra(rows, cols, wrap);
        for (Grid board : boards(rows, cols, wrap).subList(0, 3)) {
            BitMatrix lights = SearchMethodsTest.bits(board);
            SolutionCoset solutions = SolutionCoset.all(algebra, algebra.anySolution(lights));
            SolutionCoset first = solutions.part(0, 5, Symmetry.of(algebra, lights), budget());
            assertThat(first.dimension() > 20
                            && ParitySearch.appliesTo(new ExactSearchState(
                                    first, Grid.MAX_CELLS, true, new ExactSearchPosition(), budget())))
                    .isEqualTo(usesParitySearch);
            ExactSearchState all =
                    new ExactSearchState(solutions, Grid.MAX_CELLS, false, new ExactSearchPosition(), budget());
            ExactSearchRunner.weighAll(all, budget());
            List<LightsOutPart> parts = IntStream.range(0, 5)
                    .mapToObj(k -> solver.solvePart(board, wrap, k, 5, AMPLE_LIMITS, bytes -> {}))
                    .toList();
            List<Grid> presses = parts.stream()
                    .map(part -> ((LightsOutResult.Solved) part.result()).presses())
                    .toList();
            assertThat(presses)
                    .allMatch(some -> LightsOutSolver.press(board, some, wrap).count() == 0);
            assertThat(presses.stream().mapToInt(Grid::count).min()).hasValue(all.shortestWeight());
            assertThat(parts.stream().mapToInt(LightsOutPart::bound).min()).hasValue(all.shortestWeight());
        }
    }

    /** Parts that different releases solve are merged. So if these bounds change, the scheme needs another name. */
    @Test
    void partsOfOddSquaresNeverChange() {
        List<Integer> bounds = new ArrayList<>();
        for (Grid board : List.of(
                RandomGrids.allOn(47, 47),
                RandomGrids.solvable(random, 47, 47, Wrap.NONE, 0.5),
                RandomGrids.allOn(19, 19))) {
            IntStream.range(0, 6)
                    .forEach(k -> bounds.add(solver.solvePart(board, Wrap.NONE, k, 6, AMPLE_LIMITS, bytes -> {})
                            .bound()));
        }
        assertThat(bounds.toString())
                .isEqualTo(
                        "[971, 983, 979, 987, 975, 979, 970, 974, 980, 960, 970, 968, 143, 141, 143, 141, 141, 141]");
    }

    @ParameterizedTest
    @CsvSource({
        "12,12,BOTH,48 50 52 44 44 50",
        "18,24,BOTH,184 184 182 188 182 184",
        "24,18,BOTH,166 182 172 166 180 184",
        "30,30,NONE,386 384 380 388 386 380",
        "62,62,NONE,1772 1752 1774 1774 1772 1744"
    })
    void partsOfOtherShapesNeverChange(int rows, int cols, Wrap wrap, String bounds) {
        Grid mirrored = boards(rows, cols, wrap).get(2);
        assertThat(IntStream.range(0, 6)
                        .mapToObj(k -> ""
                                + solver.solvePart(mirrored, wrap, k, 6, AMPLE_LIMITS, bytes -> {})
                                        .bound())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(bounds);
    }

    @ParameterizedTest
    @CsvSource({"9,9,NONE", "6,6,BOTH", "5,6,HORIZONTAL"})
    void theSymmetricSearchFindsTheShortestSymmetricSolution(int rows, int cols, Wrap wrap) {
        BoardAlgebra algebra = new BoardAlgebra(rows, cols, wrap);
        int improved = 0;
        for (Grid board : boards(rows, cols, wrap)) {
            BitMatrix lights = SearchMethodsTest.bits(board);
            List<Symmetry> symmetries = Symmetry.of(algebra, lights);
            SolutionCoset all = SolutionCoset.all(algebra, algebra.anySolution(lights));
            int expected = members(all).stream()
                    .filter(solution -> !Collections.disjoint(symmetries, Symmetry.of(algebra, solution)))
                    .mapToInt(BitMatrix::count)
                    .reduce(all.base().count(), Math::min);
            BestSolution best = new BestSolution(all.base());
            new SymmetricSolutionSearch().search(all, symmetries, 1e9, new ExactSearchRunner(best, budget()), budget());
            assertThat(best.weight()).isEqualTo(expected);
            improved += expected < all.base().count() ? 1 : 0;
        }
        assertThat(improved)
                .as("boards on which the search had something to find")
                .isPositive();
    }

    @Test
    void theTransformIsRightWithOneWeightToAnIntAndWithTwo() {
        for (int largest : new int[] {1, 100, 160, 100_000}) {
            CellGroups cells = new CellGroups();
            cells.baseWeight = 100 * largest;
            random.longs(100, 1, 1 << 20)
                    .forEach(signature -> cells.add(signature, random.nextInt(9) == 0 ? -largest : largest));
            int[] next = {0};
            WalshHadamardScan.scan(
                    cells, 20, Grid.MAX_CELLS, choice -> true, new ScanPosition(), budget(), (choice, weight) -> {
                        if (choice != next[0]++ || choice % 101 == 0 || choice < 4) {
                            int[] expected = {cells.baseWeight};
                            cells.forEach((signature, delta) ->
                                    expected[0] += delta * (Long.bitCount(signature & choice) & 1));
                            assertThat(choice + " " + weight).isEqualTo(next[0] - 1 + " " + expected[0]);
                        }
                        return Grid.MAX_CELLS;
                    });
            assertThat(next[0]).isEqualTo(1 << 20);
        }
    }
}
