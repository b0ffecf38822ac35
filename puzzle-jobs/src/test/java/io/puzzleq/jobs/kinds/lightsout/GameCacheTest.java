package io.puzzleq.jobs.kinds.lightsout;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutGame;
import io.puzzleq.solver.Wrap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GameCacheTest {
    private static final long SMALL_GAME_BYTES = rules(4, 0).bytes();

    private static GameRules rules(int side, int hole) {
        return new GameRules(Grid.from(side, side, (row, col) -> row * side + col != hole), 2, "plus", null, Wrap.NONE);
    }

    private static long cachedSmallGames(GameCache cache) {
        return IntStream.range(0, 16)
                .filter(hole -> cache.find(rules(4, hole)) != null)
                .count();
    }

    @Test
    void gamesWithinTheBoundAreReused() {
        GameCache cache = new GameCache(2 * SMALL_GAME_BYTES);
        LightsOutGame first = cache.get(rules(4, 0));
        LightsOutGame second = cache.get(rules(4, 1));

        assertThat(second).isNotSameAs(first);
        assertThat(cache.get(rules(4, 0))).isSameAs(first);
        assertThat(cache.get(rules(4, 1))).isSameAs(second);
    }

    @Test
    void aFullCacheKeepsItsBoundAndAlwaysHasTheNewestGame() {
        GameCache cache = new GameCache(3 * SMALL_GAME_BYTES);
        for (int hole = 0; hole < 16; hole++) {
            assertThat(cache.get(rules(4, hole))).isSameAs(cache.find(rules(4, hole)));
            assertThat(cachedSmallGames(cache)).isEqualTo(Math.min(3, hole + 1));
        }
    }

    @Test
    void aGameHeavierThanTheBoundIsKeptAloneUntilAnotherIsBuilt() {
        GameCache cache = new GameCache(3 * SMALL_GAME_BYTES);
        GameRules heavy = rules(12, 0);
        assertThat(heavy.bytes()).isGreaterThan(3 * SMALL_GAME_BYTES);
        cache.get(rules(4, 0));
        cache.get(rules(4, 1));

        assertThat(cache.get(heavy)).isSameAs(cache.get(rules(12, 0)));
        assertThat(cachedSmallGames(cache)).isZero();

        cache.get(rules(4, 0));
        assertThat(cache.find(heavy)).isNull();
    }
}
