package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.Seed;
import io.puzzleq.solver.internal.chase.Shape;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Solutions in up to 64 directions, and the lightest offered so far.
 *
 * <p>A <i>choice</i> is a bit mask of the directions' patterns, to add to the base solution. A cell's
 * <i>signature</i> is the mask of the patterns that hold it, so a choice flips the cells whose signature it
 * overlaps oddly. Signatures obey the same chase as presses, so no pattern is ever stored whole.
 */
final class Coset {
    private final Solutions solutions;
    private final Shape shape;
    private final BitMatrix base;
    private final List<Seed> seeds;
    private final CellGroups[] classes;

    /** The signatures of the user's first two rows, which fix a solution, in reading order. */
    private final long[] head;

    private int @Nullable [] pivots;
    private long lightestChoice;
    private volatile int lightestWeight;
    private boolean found;
    private int lowerBound;

    /**
     * @param ceiling heavier solutions are of no interest
     * @param byParity whether cells are kept in four classes, numbered 2 * (row % 2) + col % 2
     */
    Coset(Solutions solutions, int ceiling, boolean byParity, Allowance allowance) {
        this.solutions = solutions;
        shape = solutions.shape();
        base = solutions.base();
        seeds = solutions.directions();
        classes = new CellGroups[byParity ? 4 : 1];
        Arrays.setAll(classes, i -> new CellGroups());
        head = new long[2 * headWidth()];
        int baseWeight = base.count();
        found = baseWeight <= ceiling;
        lightestWeight = Math.min(baseWeight, ceiling);
        chaseSignatures(allowance);
    }

    private int headWidth() {
        return shape.isTransposed() ? shape.height() : shape.width();
    }

    private void chaseSignatures(Allowance allowance) {
        int width = shape.width();
        long[] above = signatures(Seed::above);
        long[] current = signatures(Seed::first);
        for (int row = 0; row < shape.height(); row++) {
            group(row, current);
            if (shape.isTransposed()) {
                head[row] = current[1];
                head[headWidth() + row] = current[2];
            } else if (row < 2) {
                System.arraycopy(current, 1, head, row * width, width);
            }
            if (shape.hasClosedRows()) {
                current[0] = current[width];
                current[width + 1] = current[1];
            }
            long[] next = above;
            for (int col = 1; col <= width; col++) {
                next[col] ^= current[col - 1] ^ current[col] ^ current[col + 1];
            }
            above = current;
            current = next;
            allowance.spend(4L * width);
            allowance.requireMemory((long) classes[0].size() * classes.length * CellGroups.BYTES_PER_GROUP);
        }
    }

    /** One row's signatures, with a spare cell at each end. */
    private long[] signatures(Function<Seed, long[]> row) {
        long[] signatures = new long[shape.width() + 2];
        for (int pattern = 0; pattern < seeds.size(); pattern++) {
            long[] cells = row.apply(seeds.get(pattern));
            for (int col = 0; col < shape.width(); col++) {
                signatures[col + 1] |= (cells[col >>> 6] >>> col & 1) << pattern;
            }
        }
        return signatures;
    }

    private void group(int row, long[] signatures) {
        for (int col = 0; col < shape.width(); col++) {
            CellGroups groups = classes[(2 * row + (col & 1)) & (classes.length - 1)];
            int pressed = (int) (base.words()[row * base.stride() + (col >>> 6)] >>> col & 1);
            groups.baseWeight += pressed;
            groups.add(signatures[col + 1], 1 - 2 * pressed);
        }
    }

    int nullity() {
        return seeds.size();
    }

    List<CellGroups> classes() {
        return List.of(classes);
    }

    CellGroups allCells() {
        if (classes.length == 1) {
            return classes[0];
        }
        CellGroups all = new CellGroups();
        for (CellGroups groups : classes) {
            all.baseWeight += groups.baseWeight;
            groups.forEach(all::add);
        }
        return all;
    }

    void offer(long choice, int weight) {
        if (weight < lightestWeight || weight == lightestWeight && (!found || readsLess(choice, lightestChoice))) {
            found = true;
            lightestChoice = choice;
            lightestWeight = weight;
        }
    }

    /** Whether one solution is less than another, when both are read as strings. */
    private boolean readsLess(long choice, long other) {
        if (choice == other) {
            return false;
        }
        for (int cell : pivots()) {
            if (Long.bitCount(head[cell] & (choice ^ other)) % 2 == 1) {
                int row = cell / headWidth();
                int col = cell % headWidth();
                boolean inBase = shape.isTransposed() ? base.get(col, row) : base.get(row, col);
                return inBase == (Long.bitCount(head[cell] & choice) % 2 == 1);
            }
        }
        throw new AssertionError("two rows fix a solution");
    }

    /** The only cells at which two solutions can first differ: those not implied by the cells before them. */
    private int[] pivots() {
        if (pivots == null) {
            Basis basis = new Basis();
            pivots = IntStream.range(0, head.length)
                    .filter(cell -> basis.add(head[cell]))
                    .toArray();
        }
        return pivots;
    }

    Shape shape() {
        return shape;
    }

    /** Or the ceiling, until one is found. For any thread. */
    int lightestWeight() {
        return lightestWeight;
    }

    void prove(int bound) {
        lowerBound = Math.max(lowerBound, bound);
    }

    int lowerBound() {
        return Math.min(lowerBound, lightestWeight);
    }

    @Nullable
    BitMatrix lightest() {
        return found ? solutions.get(BitSet.valueOf(new long[] {lightestChoice})) : null;
    }

    void offerLightestTo(Incumbent best) {
        BitMatrix lightest = lightest();
        if (lightest != null) {
            best.offer(lightest);
        }
    }
}
