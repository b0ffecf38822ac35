package io.puzzleq.solver.internal.checkpoint;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * The numbers of a {@link SplittableRandom} with the seed 0, from any place in their sequence. The seed is fixed so that
 * every worker finds the same solution.
 */
public final class SeededRandom implements RandomGenerator {
    /** A SplittableRandom adds this to its seed for each number. */
    private static final long INCREMENT = 0x9E37_79B9_7F4A_7C15L;

    private long draws;

    /** @param draws how many numbers to skip */
    public SeededRandom(long draws) {
        this.draws = draws;
    }

    public long draws() {
        return draws;
    }

    @Override
    public int nextInt() {
        return new SplittableRandom(INCREMENT * draws++).nextInt();
    }

    @Override
    public long nextLong() {
        return new SplittableRandom(INCREMENT * draws++).nextLong();
    }
}
