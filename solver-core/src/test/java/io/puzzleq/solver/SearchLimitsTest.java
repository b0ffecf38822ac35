package io.puzzleq.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.solver.internal.chase.BoardAlgebra;
import io.puzzleq.solver.internal.search.BestSolution;
import io.puzzleq.solver.internal.search.FewestPressesSearch;
import io.puzzleq.solver.internal.search.SearchBudget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Checks the time limit and the helper threads, on a clock that the tests move. */
class SearchLimitsTest {
    private static final long MILLISECOND = 1_000_000;
    private static final long WORK_THAT_CHECKS_THE_CLOCK = 1 << 20;
    private static final SearchLimits ONE_SECOND = new SearchLimits(Duration.ofSeconds(1), 1 << 28, () -> false);

    /** It starts just short of overflow, as System.nanoTime may. */
    private final AtomicLong nanos = new AtomicLong(Long.MAX_VALUE - MILLISECOND);

    @Test
    void aSearchStopsExactlyAtItsTimeLimit() {
        SearchBudget budget = ONE_SECOND.newBudget(bytes -> {}, nanos::get);
        assertThatCode(() -> budget.spend(WORK_THAT_CHECKS_THE_CLOCK)).doesNotThrowAnyException();
        assertEndsAfter(1000 * MILLISECOND, budget);
    }

    @Test
    void waitingForMemoryDoesNotCountAgainstTheTimeLimit() {
        List<Long> reported = new ArrayList<>();
        SearchBudget budget = ONE_SECOND.newBudget(
                bytes -> {
                    reported.add(bytes);
                    nanos.addAndGet(5000 * MILLISECOND);
                },
                nanos::get);
        budget.requireMemory(3 << 20);
        assertThat(reported).containsExactly(4L << 20);
        assertEndsAfter(1000 * MILLISECOND, budget);
    }

    @Test
    void beingHeldInTheCancelCheckDoesNotCountAgainstTheTimeLimit() {
        AtomicLong holdNanos = new AtomicLong(5000 * MILLISECOND);
        SearchLimits limits = new SearchLimits(Duration.ofSeconds(1), 0, () -> {
            nanos.addAndGet(holdNanos.getAndSet(0));
            return false;
        });
        SearchBudget budget = limits.newBudget(bytes -> {}, nanos::get);
        budget.spend(WORK_THAT_CHECKS_THE_CLOCK);
        assertEndsAfter(1000 * MILLISECOND, budget);
    }

    private void assertEndsAfter(long nanosLeft, SearchBudget budget) {
        nanos.addAndGet(nanosLeft - 1);
        assertThatCode(() -> budget.spend(WORK_THAT_CHECKS_THE_CLOCK)).doesNotThrowAnyException();
        nanos.incrementAndGet();
        assertThatThrownBy(() -> budget.spend(WORK_THAT_CHECKS_THE_CLOCK))
                .isInstanceOf(SearchBudget.ExhaustedException.class);
    }

    @Test
    void resultsAreTheSameWhetherHelpersRunNeverStartOrAreRejected() {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        Executor rejecting = task -> {
            throw new RejectedExecutionException();
        };
        try {
            for (Grid board : List.of(
                    RandomGrids.allOn(61, 61),
                    RandomGrids.solvable(new Random(11), 61, 61, Wrap.NONE, 0.5),
                    RandomGrids.allOn(62, 62))) {
                SearchLimits limits = ONE_SECOND.withTime(Duration.ofDays(365));
                LightsOutResult expected = new LightsOutSolver().solve(board, Wrap.NONE, limits);
                for (Executor executor : List.of(pool, rejecting, Runnable::run, task -> {})) {
                    AtomicInteger submitted = new AtomicInteger();
                    Executor counting = task -> {
                        submitted.incrementAndGet();
                        executor.execute(task);
                    };
                    assertThat(solveOnAFastClock(board, limits.withHelpers(counting, 3)))
                            .isEqualTo(expected);
                    assertThat(submitted).hasPositiveValue();
                }
            }
        } finally {
            pool.shutdownNow();
        }
    }

    /** Each reading of the clock moves it on, so even a short search asks for helpers and ends their time slices. */
    private LightsOutResult solveOnAFastClock(Grid board, SearchLimits limits) {
        BoardAlgebra algebra = new BoardAlgebra(board.rows(), board.cols(), Wrap.NONE);
        SearchBudget budget = limits.newBudget(bytes -> {}, () -> nanos.addAndGet(5 * MILLISECOND));
        BestSolution best =
                FewestPressesSearch.search(algebra, board.bits, algebra.anySolution(board.bits), 0, 1, budget);
        return new LightsOutResult.Solved(new Grid(best.presses()), algebra.nullity(), best.lowerBound());
    }
}
