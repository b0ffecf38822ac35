package io.puzzleq.solver.internal.chase;

import static java.util.Objects.requireNonNull;

import io.puzzleq.solver.Wrap;
import io.puzzleq.solver.internal.BitMatrix;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The linear algebra of Lights Out for one size and wrap, which all such boards share. It is immutable.
 *
 * <p>The algebra costs the square of the width, so wide boards are transposed. Every matrix that goes in or comes out is in
 * that working orientation: see {@link #orient}.
 */
public final class BoardAlgebra {
    private final int rows;
    private final int cols;
    private final Wrap wrap;
    private final boolean transposed;
    private final LightChaser chaser;
    private final StartRowSolver startRows;
    private final int nullity;
    private final @Nullable SingleWordChaser singleWordChaser;

    public BoardAlgebra(int rows, int cols, Wrap wrap) {
        this.rows = rows;
        this.cols = cols;
        this.wrap = wrap;
        transposed = cols > 64 && cols > rows;
        chaser = transposed ? LightChaser.of(cols, rows, transpose(wrap)) : LightChaser.of(rows, cols, wrap);
        startRows = new StartRowSolver(chaser);
        nullity = startRows.nullity();
        boolean plane = !chaser.wrapsVertically && !chaser.ring.wraps;
        singleWordChaser = plane && width() <= 64 && nullity == 0 ? new SingleWordChaser(width(), startRows) : null;
    }

    private static Wrap transpose(Wrap wrap) {
        return switch (wrap) {
            case HORIZONTAL -> Wrap.VERTICAL;
            case VERTICAL -> Wrap.HORIZONTAL;
            case NONE, BOTH -> wrap;
        };
    }

    public boolean isFor(int rows, int cols, Wrap wrap) {
        return this.rows == rows && this.cols == cols && this.wrap == wrap;
    }

    public int nullity() {
        return nullity;
    }

    public int height() {
        return chaser.height;
    }

    public int width() {
        return chaser.ring.width;
    }

    public boolean isTransposed() {
        return transposed;
    }

    public boolean wrapsHorizontally() {
        return chaser.ring.wraps;
    }

    public boolean wrapsVertically() {
        return chaser.wrapsVertically;
    }

    /** Turns a matrix into the working orientation, or back. */
    public BitMatrix orient(BitMatrix matrix) {
        return transposed ? matrix.transposed() : matrix;
    }

    /** Whether {@link #solveSingleWord} serves this shape. */
    public boolean hasSingleWordSolver() {
        return singleWordChaser != null;
    }

    /** Fills in a blank matrix with the only solution, and returns its number of presses. */
    public int solveSingleWord(BitMatrix lights, BitMatrix presses) {
        return requireNonNull(singleWordChaser).solve(lights.words(), presses.words());
    }

    public @Nullable BitMatrix anySolution(BitMatrix lights) {
        RowPair start = startRows.solve(leftover(lights));
        return start == null ? null : chaser.presses(start, lights);
    }

    /**
     * Returns the proof that a board is unsolvable: a quiet pattern that covers an odd number of its lights. No press
     * changes that parity, so it can be read from the one or two rows that a chase leaves lit.
     */
    public BitMatrix witness(BitMatrix lights) {
        RowPair leftover = leftover(lights);
        Predicate<RowPair> odd = chaser.wrapsVertically
                ? start -> oddOverlap(start.first(), leftover.above()) ^ oddOverlap(start.above(), leftover.first())
                : start -> oddOverlap(start.first(), leftover.first());
        BitMatrix pattern = quietPattern(kernel().filter(odd).findFirst().orElseThrow());
        return chaser.wrapsVertically ? pattern : pattern.upsideDown();
    }

    /** The start rows of a basis of the kernel. The kernel holds the quiet patterns: the sets of presses that change nothing. */
    public Stream<RowPair> kernel() {
        return startRows.kernel();
    }

    public BitMatrix quietPattern(RowPair start) {
        return chaser.presses(start, null);
    }

    /** Returns a copy of the rows that fix a solution or a quiet pattern. */
    public RowPair startRowsOf(BitMatrix presses) {
        long[] words = presses.words();
        return new RowPair(
                wrapsVertically()
                        ? Arrays.copyOfRange(words, words.length - presses.stride(), words.length)
                        : new long[presses.stride()],
                Arrays.copyOf(words, presses.stride()));
    }

    private RowPair leftover(BitMatrix lights) {
        return chaser.chase(chaser.emptyRows(), chaser.height, lights, null);
    }

    private static boolean oddOverlap(long[] a, long[] b) {
        long parity = 0;
        for (int i = 0; i < a.length; i++) {
            parity ^= a[i] & b[i];
        }
        return Long.bitCount(parity) % 2 == 1;
    }
}
