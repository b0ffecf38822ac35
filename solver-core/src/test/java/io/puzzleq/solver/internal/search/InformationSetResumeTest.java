package io.puzzleq.solver.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.solver.RandomGrids;
import io.puzzleq.solver.RecordingMonitor;
import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.Wrap;
import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import io.puzzleq.solver.internal.checkpoint.ResumableSearch;
import io.puzzleq.solver.internal.checkpoint.SeededRandom;
import io.puzzleq.solver.internal.checkpoint.StateCodec;
import io.puzzleq.solver.internal.parallel.HelperThreads;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Checks the stages of information sets that no whole search gets through quickly. */
class InformationSetResumeTest {
    private static final BoardAlgebra ALGEBRA = new BoardAlgebra(62, 62, Wrap.BOTH);

    private final Random random = new Random(5);
    private final BitMatrix solution =
            ALGEBRA.anySolution(SearchMethodsTest.bits(RandomGrids.solvable(random, 62, 62, Wrap.BOTH, 0.5)));

    /** Only the position goes through the checkpoint. */
    private record Attempt(InformationSetPosition position, BestSolution best) implements ResumableSearch {
        @Override
        public void writeQuestion(StateCodec codec) {}

        @Override
        public void transferState(StateCodec codec) {
            position.transfer(codec);
        }

        @Override
        public int presses() {
            return best.weight();
        }

        @Override
        public int lowerBound() {
            return best.lowerBound();
        }

        @Override
        public OptionalDouble shareDone() {
            return OptionalDouble.empty();
        }
    }

    /** Returns the last attempt. Each makes this many advances, and the first of them does the short search. */
    private Attempt run(int advances, Consumer<InformationSetSearch> stage, Predicate<Attempt> isEnough) {
        BestSolution best = new BestSolution(solution);
        byte[] checkpoint = null;
        while (true) {
            RecordingMonitor monitor = new RecordingMonitor(checkpoint, advances);
            Attempt attempt = new Attempt(new InformationSetPosition(), best);
            SearchLimits limits = new SearchLimits(
                    Duration.ofHours(1), 1 << 28, () -> monitor.hasCancelled() || isEnough.test(attempt));
            SearchBudget budget = new SearchBudget(limits, HelperThreads.NONE, monitor, bytes -> {}, () -> 0);
            try {
                budget.resume(attempt, false);
                InformationSetSearch sets =
                        new InformationSetSearch(SolutionCoset.all(ALGEBRA, solution), best, attempt.position, budget);
                if (checkpoint == null) {
                    sets.search(1);
                }
                stage.accept(sets);
                return attempt;
            } catch (SearchBudget.ExhaustedException stopped) {
                if (isEnough.test(attempt)) {
                    return attempt;
                }
                checkpoint = monitor.last().checkpoint();
            }
        }
    }

    @Test
    void aDeepPassEndsTheSame() {
        Attempt whole = run(Integer.MAX_VALUE, sets -> sets.searchAllSets(3), attempt -> false);
        assertThat(whole.lowerBound()).isGreaterThan(100);
        Attempt resumed = run(3, sets -> sets.searchAllSets(3), attempt -> false);
        assertThat(resumed.lowerBound()).isEqualTo(whole.lowerBound());
        assertThat(resumed.best.presses().words())
                .isEqualTo(whole.best.presses().words());
        assertThat(resumed.position.pivots).isEqualTo(whole.position.pivots);
    }

    @Test
    void aWalkFindsTheSameSolutions() {
        int target = run(Integer.MAX_VALUE, InformationSetSearch::walk, attempt -> attempt.position.draws > 20_000)
                .presses();
        Attempt whole = run(Integer.MAX_VALUE, InformationSetSearch::walk, attempt -> attempt.presses() <= target);
        assertThat(whole.position.draws).isGreaterThan(3000);
        assertThat(run(1, InformationSetSearch::walk, attempt -> attempt.presses() <= target)
                        .best
                        .presses()
                        .words())
                .isEqualTo(whole.best.presses().words());
    }

    @Test
    void theRandomNumbersAreThoseOfTheSeed() {
        SplittableRandom expected = new SplittableRandom(0);
        long draws = 0;
        for (int bound = 1; bound > 0; bound = 3 * bound + 1) {
            SeededRandom resumed = new SeededRandom(draws);
            assertThat(resumed.nextInt(bound)).isEqualTo(expected.nextInt(bound));
            draws = resumed.draws();
        }
    }
}
