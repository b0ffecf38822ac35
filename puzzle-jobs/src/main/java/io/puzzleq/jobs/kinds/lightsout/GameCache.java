package io.puzzleq.jobs.kinds.lightsout;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.puzzleq.solver.LightsOutGame;
import org.jspecify.annotations.Nullable;

/** Keeps games for later jobs with the same rules, so that their elimination is done once. Thread-safe. */
final class GameCache {
    /* The newest game is held outside Caffeine, which may drop a new entry at once: always if it is heavier than the
     * bound, and often if the cache is full. The jobs that follow usually have the same rules, and each would repeat the
     * elimination. Older games share what the newest leaves of the bound. An input with one set of rules never has
     * older games, and so doesn't pay for loading Caffeine. */

    private record Entry(GameRules rules, LightsOutGame game) {}

    private final long maxBytes;
    private volatile @Nullable Entry newest;
    private volatile @Nullable Cache<GameRules, LightsOutGame> older;

    GameCache(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    @Nullable
    LightsOutGame find(GameRules rules) {
        Entry entry = newest;
        if (entry != null && entry.rules().equals(rules)) {
            return entry.game();
        }
        Cache<GameRules, LightsOutGame> cache = older;
        return cache == null ? null : cache.getIfPresent(rules);
    }

    LightsOutGame get(GameRules rules) {
        LightsOutGame cached = find(rules);
        return cached != null ? cached : addIfAbsent(rules, rules.newGame());
    }

    private synchronized LightsOutGame addIfAbsent(GameRules rules, LightsOutGame game) {
        LightsOutGame cached = find(rules);
        if (cached != null) {
            return cached;
        }
        Entry previous = newest;
        if (previous != null) {
            Cache<GameRules, LightsOutGame> cache = older == null ? newCache() : older;
            cache.policy().eviction().orElseThrow().setMaximum(Math.max(0, maxBytes - rules.bytes()));
            cache.put(previous.rules(), previous.game());
            older = cache;
        }
        newest = new Entry(rules, game);
        return game;
    }

    private Cache<GameRules, LightsOutGame> newCache() {
        return Caffeine.newBuilder()
                .maximumWeight(maxBytes)
                .weigher((GameRules rules, LightsOutGame game) -> Math.toIntExact(rules.bytes()))
                .executor(Runnable::run)
                .build();
    }
}
