package io.puzzleq.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks games with random rules against brute force and breadth-first search. */
class LightsOutGameTest {
    private static final SearchLimits AMPLE_LIMITS = SearchLimits.DEFAULT.withTime(Duration.ofHours(1));

    private final Random random = new Random(14);

    private record Rules(Grid mask, int states, Grid toggles) {
        int cells() {
            return toggles.rows();
        }

        boolean isLight(int cell) {
            return mask.get(cell / mask.cols(), cell % mask.cols());
        }

        byte[] after(byte[] board, byte[] presses) {
            byte[] left = new byte[cells()];
            for (int cell = 0; cell < cells(); cell++) {
                int sum = board[cell];
                for (int press = 0; press < cells(); press++) {
                    sum += isLight(press) && toggles.get(press, cell) ? presses[press] : 0;
                }
                left[cell] = (byte) (isLight(cell) ? sum % states : 0);
            }
            return left;
        }

        boolean solves(byte[] board, byte[] presses) {
            return Arrays.equals(after(board, presses), new byte[cells()]);
        }

        LightsOutGame game() {
            return new LightsOutGame(mask, states, toggles);
        }
    }

    private byte[] digits(int count, int states) {
        byte[] digits = new byte[count];
        IntStream.range(0, count).forEach(i -> digits[i] = (byte) random.nextInt(states));
        return digits;
    }

    private static int sum(byte[] digits) {
        return IntStream.range(0, digits.length).map(i -> digits[i]).sum();
    }

    /** Tries all presses in lexicographic order, and returns the first of the shortest solutions. */
    private static byte[] shortestByBruteForce(Rules rules, byte[] board) {
        byte[] best = null;
        byte[] presses = new byte[rules.cells()];
        for (int carry = 0; carry >= 0; ) {
            if ((best == null || sum(presses) < sum(best)) && rules.solves(board, presses)) {
                best = presses.clone();
            }
            for (carry = presses.length - 1;
                    carry >= 0 && (!rules.isLight(carry) || ++presses[carry] == rules.states);
                    carry--) {
                presses[carry] = 0;
            }
        }
        return best;
    }

    private static void checkWitness(Rules rules, byte[] board, byte[] weights) {
        ToIntFunction<byte[]> weighed = cells ->
                IntStream.range(0, cells.length).map(i -> weights[i] * cells[i]).sum() % rules.states;
        assertThat(weighed.applyAsInt(board)).isNotZero();
        for (int press = 0; press < rules.cells(); press++) {
            byte[] one = new byte[rules.cells()];
            one[press] = 1;
            assertThat(weighed.applyAsInt(rules.after(new byte[one.length], one)))
                    .isZero();
            assertThat(rules.isLight(press) || weights[press] == 0).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({"2,13", "3,9", "4,7", "5,6", "6,5", "7,5", "8,5", "9,4"})
    void smallGamesAgreeWithBruteForce(int states, int maxCells) {
        for (int round = 0; round < 15; round++) {
            int cells = 1 + random.nextInt(maxCells);
            Rules rules = new Rules(
                    RandomGrids.of(random, 1, cells, 0.9),
                    states,
                    RandomGrids.of(random, cells, cells, random.nextDouble()));
            LightsOutGame game = rules.game();
            for (int solve = 0; solve < 40; solve++) {
                byte[] board =
                        solve % 2 == 0 ? digits(cells, states) : rules.after(new byte[cells], digits(cells, states));
                LightsOutGame.Outcome outcome = game.solve(board, AMPLE_LIMITS);
                if (outcome.presses() < 0) {
                    checkWitness(rules, board, outcome.cells());
                    // The first solves use elimination, and the last ones use the game's table.
                } else {
                    assertThat(rules.solves(board, outcome.cells())).isTrue();
                    assertThat(List.of(outcome.presses(), outcome.lowerBound())).containsOnly(sum(outcome.cells()));
                    assertThat(game.press(board, outcome.cells())).containsOnly(0);
                    // Brute force is slow, so it checks the first solves, which use elimination, and the last, which
                    // use the table.
                    if (solve < 2 || solve > 37) {
                        assertThat(outcome.cells()).isEqualTo(shortestByBruteForce(rules, board));
                    }
                }
            }
        }
    }

    /**
     * Presses that reach only a few cells give many solutions but few boards, so a breadth-first search finds the fewest
     * presses.
     */
    @ParameterizedTest
    @CsvSource({
        "2,12,26", "2,12,40", "2,11,90", "3,7,17", "3,7,30", "4,6,14", "4,6,26", "6,4,11", "6,4,24", "8,4,20", "9,3,20",
        "5,5,70"
    })
    void gamesWithManySolutionsAgreeWithBreadthFirstSearch(int states, int reached, int cells) {
        for (int round = 0; round < 2; round++) {
            Rules rules = new Rules(
                    RandomGrids.allOn(1, cells),
                    states,
                    Grid.from(cells, cells, (press, cell) -> cell < reached && random.nextBoolean()));
            byte[] board = rules.after(new byte[cells], digits(cells, states));
            int least = fewestByBreadthFirstSearch(rules, board, reached);
            LightsOutGame game = rules.game();
            LightsOutGame.Outcome whole = game.solve(board, AMPLE_LIMITS);
            assertThat(rules.solves(board, whole.cells())).isTrue();
            assertThat(List.of(whole.presses(), whole.lowerBound(), sum(whole.cells())))
                    .containsOnly(least);

            int count = 2 + random.nextInt(9);
            SearchLimits cancelled = new SearchLimits(Duration.ofHours(1), 1 << 28, () -> true);
            List<LightsOutGame.Outcome> parts = IntStream.range(0, count)
                    .mapToObj(k -> game.solvePart(board, k, count, cells < 20 ? AMPLE_LIMITS : cancelled))
                    .toList();
            assertThat(parts).allMatch(part -> rules.solves(board, part.cells()));
            assertThat(parts.stream()
                            .mapToInt(LightsOutGame.Outcome::lowerBound)
                            .min()
                            .orElseThrow())
                    .isBetween(cells < 20 ? least : 0, least);
        }
    }

    private static int fewestByBreadthFirstSearch(Rules rules, byte[] board, int reached) {
        List<byte[]> effects = IntStream.range(0, rules.cells())
                .mapToObj(press -> {
                    byte[] one = new byte[rules.cells()];
                    one[press] = 1;
                    return rules.after(new byte[one.length], one);
                })
                .toList();
        Set<ByteBuffer> seen = new HashSet<>(Set.of(ByteBuffer.wrap(Arrays.copyOf(board, reached))));
        List<ByteBuffer> front = List.copyOf(seen);
        int presses = 0;
        for (; !seen.contains(ByteBuffer.allocate(reached)); presses++) {
            front = front.stream()
                    .flatMap(from -> effects.stream().map(effect -> {
                        ByteBuffer next = ByteBuffer.allocate(reached);
                        IntStream.range(0, reached)
                                .forEach(i -> next.put(i, (byte) ((from.get(i) + effect[i]) % rules.states)));
                        return next;
                    }))
                    .filter(seen::add)
                    .toList();
        }
        return presses;
    }

    @ParameterizedTest
    @CsvSource({
        "5,5,NONE",
        "19,19,NONE",
        "39,39,NONE",
        "12,12,BOTH",
        "2,6,BOTH",
        "1,2,HORIZONTAL",
        "23,24,HORIZONTAL",
        "62,62,NONE"
    })
    void agreesWithLightsOutSolverUnderTheStandardRules(int rows, int cols, Wrap wrap) {
        Grid board = RandomGrids.solvable(random, rows, cols, wrap, rows == 39 ? 0.05 : 0.5);
        LightsOutResult.Solved chased = (LightsOutResult.Solved) new LightsOutSolver().solve(board, wrap, AMPLE_LIMITS);
        LightsOutGame game = new LightsOutGame(RandomGrids.allOn(rows, cols), 2, Grid.parse("010", "111", "010"), wrap);
        byte[] cells = new byte[rows * cols];
        IntStream.range(0, cells.length).forEach(i -> cells[i] = (byte) (board.get(i / cols, i % cols) ? 1 : 0));
        LightsOutGame.Outcome outcome = game.solve(cells, AMPLE_LIMITS);
        assertThat(game.nullity()).hasValue(chased.nullity());
        assertThat(List.of(outcome.presses(), outcome.lowerBound()))
                .containsOnly(chased.presses().count());
        if (chased.nullity() <= 20) {
            assertThat(Grid.from(rows, cols, (row, col) -> outcome.cells()[row * cols + col] == 1))
                    .isEqualTo(chased.presses());
        }
    }
}
