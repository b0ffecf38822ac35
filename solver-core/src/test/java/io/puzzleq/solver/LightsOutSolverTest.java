package io.puzzleq.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LightsOutSolverTest {
    /** OEIS A075464: the fewest presses for the all-on n x n board. */
    private static final int[] FEWEST = {
        1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224, 245, 276, 231, 270, 353, 356,
        405, 416, 345, 376, 553, 428, 469, 520, 563, 600, 761, 772, 561, 696, 891, 940, 953, 772, 1069, 1188, 971, 1096,
        1165, 1220, 1317, 1256, 1487, 1400
    };

    /** OEIS A159257: the nullity of the n x n board. */
    private static final int[] NULLITY = {
        0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0, 0, 0, 14, 4, 0, 0, 0, 0, 10, 20, 0, 20, 16, 4, 6,
        0, 0, 0, 32, 0, 2, 0, 0, 4, 0, 0, 30, 0, 8, 8, 0, 0, 2, 4, 0, 0, 0, 0, 22, 0, 40, 24, 0, 28, 42, 0, 32, 0, 8, 0,
        14, 0, 0, 4, 0, 0, 2, 0, 64, 0, 0, 0, 6, 12, 0, 0, 0, 0, 10, 0, 0, 20, 0, 4, 62, 0, 0, 20, 16, 0, 18, 0, 0, 4,
        0, 0, 6, 0, 8, 0, 0, 0, 2, 4, 0, 0, 0, 8, 46, 0, 0, 0, 80, 4, 50, 56, 0, 56, 56, 0
    };

    private static final SearchLimits AMPLE_LIMITS = SearchLimits.DEFAULT.withTime(Duration.ofHours(1));

    private final LightsOutSolver solver = new LightsOutSolver();

    @ParameterizedTest
    @EnumSource(Wrap.class)
    void agreesWithEliminationOnEverySmallShape(Wrap wrap) {
        Random random = new Random(4);
        for (int rows = 1; rows <= 13; rows++) {
            for (int cols = 1; cols <= 13; cols++) {
                checkShape(random, rows, cols, wrap);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Wrap.class)
    void agreesWithEliminationAcrossWordEdges(Wrap wrap) {
        Random random = new Random(5);
        for (int thin : new int[] {1, 2, 3, 5, 6}) {
            for (int wide : new int[] {62, 63, 64, 65, 66, 128, 129, 131}) {
                checkShape(random, thin, wide, wrap);
                checkShape(random, wide, thin, wrap);
            }
        }
        for (int[] shape : new int[][] {{64, 66}, {66, 65}, {69, 74}}) {
            checkShape(random, shape[0], shape[1], wrap);
        }
    }

    private void checkShape(Random random, int rows, int cols, Wrap wrap) {
        ObviousLightsOut expected = new ObviousLightsOut(rows, cols, wrap);
        for (Grid board : List.of(
                RandomGrids.of(random, rows, cols, 0.5),
                RandomGrids.solvable(random, rows, cols, wrap, 0.5),
                RandomGrids.allOn(rows, cols))) {

            LightsOutResult result = solver.solve(
                    board, wrap, expected.nullity() > 30 ? AMPLE_LIMITS.withTime(Duration.ZERO) : AMPLE_LIMITS);
            String which = wrap + "\n" + board;
            checkProof(board, wrap, result);
            assertThat(result.nullity()).as(which).isEqualTo(expected.nullity());
            assertThat(result instanceof LightsOutResult.Solved).as(which).isEqualTo(expected.isSolvable(board));
            if (result instanceof LightsOutResult.Solved solved && expected.nullity() <= 20) {
                assertThat(solved.presses()).as(which).isEqualTo(expected.shortest(board));
                assertThat(solved.optimal()).as(which).isTrue();
            }
        }
    }

    private static void checkProof(Grid board, Wrap wrap, LightsOutResult result) {
        if (result instanceof LightsOutResult.Solved solved) {
            assertThat(ObviousLightsOut.toggledBy(solved.presses(), wrap)).isEqualTo(board);
            assertThat(LightsOutSolver.press(board, solved.presses(), wrap).count())
                    .isZero();
            assertThat(solved.lowerBound()).isBetween(0, solved.presses().count());
        } else {
            Grid witness = ((LightsOutResult.Unsolvable) result).witness();
            // Toggling is symmetric, so every press meets the witness evenly if pressing the witness does nothing.
            assertThat(ObviousLightsOut.toggledBy(witness, wrap).count()).isZero();
            int lit = (witness.count() + board.count() - witness.xor(board).count()) / 2;
            assertThat(lit).isOdd();
        }
    }

    @Test
    void reproducesThePublishedMinima() {
        for (int n = 1; n <= FEWEST.length; n++) {
            Grid board = RandomGrids.allOn(n, n);
            var solved = (LightsOutResult.Solved) solver.solve(board, Wrap.NONE, AMPLE_LIMITS);
            checkProof(board, Wrap.NONE, solved);
            assertThat(solved.presses().count()).as("n = %d", n).isEqualTo(FEWEST[n - 1]);
            assertThat(solved.optimal()).as("n = %d", n).isTrue();
        }
    }

    @Test
    void reproducesThePublishedNullities() {
        assertThat(IntStream.rangeClosed(1, NULLITY.length)
                        .map(n -> solver.nullity(n, n, Wrap.NONE))
                        .toArray())
                .isEqualTo(NULLITY);
    }

    @Test
    void givesAWorkingSolutionAndABoundWhenALimitIsReached() {
        Duration hour = Duration.ofHours(1);
        AtomicInteger asked = new AtomicInteger();
        for (SearchLimits limits : List.of(
                SearchLimits.DEFAULT.withTime(Duration.ZERO),
                new SearchLimits(hour, 1 << 28, () -> asked.incrementAndGet() > 3))) {
            for (int side : new int[] {79, 159}) {
                Grid board = RandomGrids.allOn(side, side);
                var solved = (LightsOutResult.Solved) solver.solve(board, Wrap.NONE, limits);
                checkProof(board, Wrap.NONE, solved);
                assertThat(solved.optimal()).isFalse();
                assertThat(solved.lowerBound()).isGreaterThanOrEqualTo(side * side / 5);
            }
        }
        assertThat(asked).as("a cancelled search stops at the first yes").hasValue(5);
    }

    @Test
    void aNullityInTheThousandsNeedsNoMemoryForItsKernel() {
        int side = 2559;
        Grid board = RandomGrids.allOn(side, side);
        var solved = (LightsOutResult.Solved)
                solver.solve(board, Wrap.NONE, new SearchLimits(Duration.ofHours(1), 1 << 24, () -> false));
        assertThat(solved.nullity()).isEqualTo(2048);
        assertThat(solved.optimal()).isFalse();
        assertThat(LightsOutSolver.press(board, solved.presses(), Wrap.NONE).count())
                .isZero();
        Grid corner = Grid.from(side, side, (row, col) -> row + col == 0);
        Grid witness = ((LightsOutResult.Unsolvable) solver.solve(corner, Wrap.NONE)).witness();
        assertThat(witness.get(0, 0)).isTrue();
        assertThat(LightsOutSolver.press(corner, witness, Wrap.NONE)).isEqualTo(corner);
    }

    @ParameterizedTest
    @CsvSource({"159,NONE", "31,BOTH", "79,NONE"})
    void provesASparseSolutionOnAShapeTooLargeToSearch(int side, Wrap wrap) {
        Grid presses = RandomGrids.of(new Random(6), side, side, 15.0 / side / side);
        var solved =
                (LightsOutResult.Solved) solver.solve(ObviousLightsOut.toggledBy(presses, wrap), wrap, AMPLE_LIMITS);
        assertThat(solved.presses()).isEqualTo(presses);
        assertThat(solved.optimal()).isTrue();
    }

    @Test
    void threadsThatShareASolverGetTheSameResults() throws InterruptedException, ExecutionException {
        Random random = new Random(7);
        List<Grid> boards = Stream.generate(
                        () -> RandomGrids.of(random, 1 + random.nextInt(28), 1 + random.nextInt(28), 0.5))
                .limit(3000)
                .toList();
        List<LightsOutResult> expected = boards.stream()
                .map(board -> new LightsOutSolver().solve(board, Wrap.NONE, AMPLE_LIMITS))
                .toList();
        Callable<List<LightsOutResult>> solveAll = () -> boards.stream()
                .map(board -> solver.solve(board, Wrap.NONE, AMPLE_LIMITS))
                .toList();
        // A parallel stream would run in JUnit's pool, where it may get no second thread.
        ExecutorService pool = Executors.newFixedThreadPool(2);
        try {
            for (Future<List<LightsOutResult>> results : pool.invokeAll(List.of(solveAll, solveAll))) {
                assertThat(results.get()).isEqualTo(expected);
            }
        } finally {
            pool.shutdownNow();
        }
    }

    @Test
    void estimatesTellQuickShapesFromSlowOnes() {
        Duration quick = Duration.ofMillis(50);
        for (int side : new int[] {5, 10, 19, 39, 1000}) {
            assertThat(solver.estimate(side, side, Wrap.NONE).time())
                    .as("%d", side)
                    .isLessThan(quick);
        }
        for (int side : new int[] {64, 65, 79, 159}) {
            assertThat(solver.estimate(side, side, Wrap.NONE).time())
                    .as("%d", side)
                    .isGreaterThan(quick);
        }
        assertThat(solver.estimate(31, 31, Wrap.BOTH).time()).isGreaterThan(Duration.ofMinutes(1));
    }
}
