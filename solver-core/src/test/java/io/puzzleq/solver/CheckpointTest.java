package io.puzzleq.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.solver.internal.chase.BoardAlgebra;
import io.puzzleq.solver.internal.search.FewestPressesSearch;
import io.puzzleq.solver.internal.search.SearchBudget;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks that a search which is stopped and resumed ends exactly as one that ran through. */
@Timeout(120)
class CheckpointTest {
    private static final LightsOutSolver SOLVER = new LightsOutSolver();
    private static final SearchLimits AMPLE = new SearchLimits(Duration.ofHours(1), 1 << 28, () -> false);

    private final Random random = new Random(21);
    private final ExecutorService pool = Executors.newFixedThreadPool(2);
    private int stops;

    @AfterEach
    void stopHelpers() {
        pool.shutdownNow();
    }

    /** Each attempt has its own heap and threads. All that the attempts report must be true of the final answer. */
    private <T> T withStops(int maxAdvances, int answer, Function<SearchLimits, T> search) {
        byte[] checkpoint = null;
        while (true) {
            RecordingMonitor monitor = new RecordingMonitor(checkpoint, 1 + random.nextInt(maxAdvances));
            T result = search.apply(monitor.limits(1L << 24 + random.nextInt(5)).withHelpers(pool, random.nextInt(3)));
            assertThat(monitor.reports).allMatch(it -> it.lowerBound() <= answer && answer <= it.presses());
            if (!monitor.hasCancelled()) {
                return result;
            }
            checkpoint = monitor.last().checkpoint();
            stops++;
        }
    }

    @ParameterizedTest
    @CsvSource({
        "62,62,NONE,4,3",
        "30,30,BOTH,2,2",
        "92,92,NONE,4,1", // a small coset
        "47,47,NONE,3,2", // parity classes
        "61,61,NONE,2,3",
        "59,119,NONE,2,2", // a transposed board
    })
    void aClassicSearchEndsTheSame(int rows, int cols, Wrap wrap, int boards, int maxAdvances) {
        for (int i = 0; i < boards; i++) {
            Grid board = i == 0 ? RandomGrids.allOn(rows, cols) : RandomGrids.solvable(random, rows, cols, wrap, 0.5);
            var whole = (LightsOutResult.Solved) SOLVER.solve(board, wrap, AMPLE);
            assertThat(whole.optimal()).isTrue();
            LightsOutResult resumed =
                    withStops(maxAdvances, whole.lowerBound(), limits -> SOLVER.solve(board, wrap, limits));
            assertThat(resumed).isEqualTo(whole);
        }
        assertThat(stops).isGreaterThanOrEqualTo(boards);
    }

    @Test
    void aSymmetricBoardEndsTheSame() {
        Grid board = RandomGrids.allOn(65, 65);
        var whole = (LightsOutResult.Solved) SOLVER.solve(board, Wrap.NONE, AMPLE);
        LightsOutResult resumed = withStops(4, whole.lowerBound(), limits -> SOLVER.solve(board, Wrap.NONE, limits));
        assertThat(resumed).isEqualTo(whole);
    }

    private static LightsOutPart transform(Grid torus, int part, SearchLimits limits) {
        return SOLVER.solvePart(torus, Wrap.BOTH, part, 1 << 16, limits, bytes -> {});
    }

    private Grid randomTorus() {
        return RandomGrids.solvable(random, 31, 31, Wrap.BOTH, 0.5);
    }

    @Test
    void aTransformEndsTheSame() {
        for (int i = 0; i < 10; i++) {
            Grid torus = randomTorus();
            LightsOutPart whole = transform(torus, 5, AMPLE);
            LightsOutPart resumed = withStops(3, whole.bound(), limits -> transform(torus, 5, limits));
            assertThat(resumed).isEqualTo(whole);
        }
        assertThat(stops).isGreaterThan(50);
    }

    private LightsOutGame game(int states, int reached, int cells, int clusters) {
        return new LightsOutGame(
                RandomGrids.allOn(1, cells * clusters),
                states,
                Grid.from(
                        cells * clusters,
                        cells * clusters,
                        (press, cell) ->
                                press / cells == cell / cells && cell % cells < reached && random.nextBoolean()));
    }

    private byte[] solvableBoard(LightsOutGame game, int states, int cells) {
        byte[] presses = new byte[cells];
        IntStream.range(0, cells).forEach(cell -> presses[cell] = (byte) random.nextInt(states));
        return game.press(new byte[cells], presses);
    }

    @ParameterizedTest
    @CsvSource({
        "2,90,114,1,1", // the transform
        "2,46,82,2,1", // information sets, on two clusters
        "3,30,42,1,1", // all solutions, one by one
        "3,28,45,1,2", // a part with several combinations
        "4,20,33,2,1",
        "6,14,23,1,4"
    })
    void aSearchUnderOtherRulesEndsTheSame(int states, int reached, int cells, int clusters, int parts) {
        for (int round = 0; round < 3; round++) {
            LightsOutGame game = game(states, reached, cells, clusters);
            byte[] board = solvableBoard(game, states, cells * clusters);
            Function<SearchLimits, LightsOutGame.Outcome> search =
                    limits -> game.solvePart(board, parts - 1, parts, limits);
            LightsOutGame.Outcome whole = search.apply(AMPLE);
            assertThat(whole.lowerBound()).isEqualTo(whole.presses());
            LightsOutGame.Outcome resumed = withStops(2, whole.presses(), search);
            assertThat(resumed.cells()).isEqualTo(whole.cells());
            assertThat(resumed.lowerBound()).isEqualTo(whole.lowerBound());
        }
        assertThat(stops).isGreaterThanOrEqualTo(3);
    }

    private static SearchProgress progressAfter(int advances, byte[] start, Grid torus, int part) {
        RecordingMonitor monitor = new RecordingMonitor(start, advances);
        transform(torus, part, monitor.limits(1 << 28));
        return monitor.last();
    }

    @Test
    void aCheckpointThatIsDamagedOrOfAnotherSearchIsIgnored() {
        Grid torus = randomTorus();
        SearchProgress saved = progressAfter(12, null, torus, 5);
        assertThat(saved.shareDone().orElseThrow()).isBetween(0.1, 0.9);
        assertThat(progressAfter(1, saved.checkpoint(), torus, 5).shareDone().orElseThrow())
                .isGreaterThan(saved.shareDone().orElseThrow());

        List<byte[]> unfit = new ArrayList<>(List.of(new byte[0], Arrays.copyOf(saved.checkpoint(), 40)));
        for (int i = 0; i < 20; i++) {
            byte[] damaged = saved.checkpoint().clone();
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
            unfit.add(damaged);
        }
        unfit.add(progressAfter(12, null, randomTorus(), 5).checkpoint());
        unfit.add(progressAfter(12, null, torus, 6).checkpoint());

        List<Long> fresh = stateOf(progressAfter(1, null, torus, 5));
        assertThat(unfit)
                .allSatisfy(bytes ->
                        assertThat(stateOf(progressAfter(1, bytes, torus, 5))).isEqualTo(fresh));
    }

    @Test
    void theTimeLimitCountsAllAttempts() {
        Grid board = RandomGrids.solvable(random, 31, 31, Wrap.BOTH, 0.5);
        AtomicLong nanos = new AtomicLong();
        BoardAlgebra algebra = new BoardAlgebra(31, 31, Wrap.BOTH);
        RecordingMonitor monitor = null;
        int reports = 0;
        do {
            monitor =
                    new RecordingMonitor(monitor == null ? null : monitor.last().checkpoint(), 10);
            RecordingMonitor attempt = monitor;
            nanos.addAndGet(Duration.ofDays(1).toNanos());
            // The clock moves by a second for each report.
            SearchBudget budget = attempt.limits(1 << 28)
                    .withTime(Duration.ofSeconds(45))
                    .newBudget(bytes -> {}, () -> nanos.get() + attempt.reports.size() * 1_000_000_000L);
            FewestPressesSearch.search(algebra, board.bits, algebra.anySolution(board.bits), 0, 1, budget);
            reports += attempt.reports.size() - (attempt.hasCancelled() ? 1 : 0);
        } while (monitor.hasCancelled());
        assertThat(reports).isEqualTo(45);
    }

    private static List<Long> stateOf(SearchProgress progress) {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(progress.checkpoint()))) {
            LongBuffer numbers = ByteBuffer.wrap(in.readAllBytes()).asLongBuffer();
            return IntStream.range(2, numbers.limit()).mapToObj(numbers::get).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** If this fails, stored checkpoints no longer mean what they did. Raise {@code Checkpoint.VERSION} with the new hash. */
    @Test
    void theStatesAndTheirOrderAreThoseOfVersion1() {
        RecordingMonitor monitor = new RecordingMonitor(null, 600);
        transform(RandomGrids.allOn(31, 31), 5, monitor.limits(1 << 28));
        SOLVER.solve(RandomGrids.allOn(65, 65), Wrap.NONE, monitor.limits(1 << 28));
        LightsOutGame game = game(3, 28, 45, 1);
        game.solve(solvableBoard(game, 3, 45), monitor.limits(1 << 28));
        SOLVER.solve(RandomGrids.solvable(random, 62, 62, Wrap.BOTH, 0.5), Wrap.BOTH, monitor.limits(1 << 28));

        assertThat(monitor.reports.stream()
                        .map(CheckpointTest::stateOf)
                        .toList()
                        .hashCode())
                .isEqualTo(1668444827);
    }

    @Test
    void theAlgebraOfAGameCanBeGivenUpAndDoneLater() {
        LightsOutGame game = game(3, 590, 600, 1);
        Runnable giveUp = () -> {
            throw new CancellationException();
        };
        byte[] unsolvable = new byte[600];
        unsolvable[599] = 1;

        assertThatThrownBy(() -> game.prepare(giveUp)).isInstanceOf(CancellationException.class);
        assertThat(game.isPrepared()).isFalse();
        game.prepare(() -> {});
        assertThat(game.isPrepared()).isTrue();
        assertThatThrownBy(() -> game.solvePart(unsolvable, 0, 1, AMPLE, giveUp))
                .isInstanceOf(CancellationException.class);
        assertThat(game.solve(unsolvable, AMPLE).presses()).isEqualTo(-1);
    }
}
