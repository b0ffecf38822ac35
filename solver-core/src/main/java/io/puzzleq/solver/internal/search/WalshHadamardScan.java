package io.puzzleq.solver.internal.search;

import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Weighs some cells under all 2^rank choices, by a Walsh-Hadamard transform of their groups' deltas. */
final class WalshHadamardScan {
    /* Put each group's delta at the index of its signature, and let W be the transform of that array. The weight under
     * choice a is then (2 * baseWeight + W(0) - W(a)) / 2, so one transform weighs all choices.
     *
     * A large transform is done block by block, to stay in the cache. A choice's bits split into block, row and lane bits,
     * from high to low. Each group adds a signed row of the Hadamard matrix to one row of the block, which does the
     * transform for the block and lane bits. The row bits are then butterflies between whole arrays, which the JIT
     * vectorises. Blocks are independent, so helper threads can take some.
     *
     * Where every value fits in 15 bits, an int holds two of them as low + high * 2^16, one for each value of a choice's
     * lowest bit. The transform is linear, so only the code that fills a block and the code that reads it need to know of
     * that. */

    private static final int MAX_UNBLOCKED_RANK = 13;
    private static final int LANE_BITS = 9;
    private static final int LANES = 1 << LANE_BITS;
    private static final int MAX_ROW_BITS = 8;
    private static final int MAX_PAIRED_TOTAL_DELTA = 16_000;
    private static final int ROWS_CHECKED_TOGETHER = 16;

    /**
     * Limits the matches that a task keeps for the searching thread, since the budget does not count their memory. The
     * searching thread scans a block again if it had more.
     */
    private static final int MAX_MATCHES_KEPT = 4096;

    /** A block's choices that weigh no more than the ceiling. {@code pairs} holds each choice followed by its weight. */
    private record Matches(long block, long[] pairs) {
        boolean overflowed() {
            return pairs.length > 2 * MAX_MATCHES_KEPT;
        }
    }

    /** Receives each choice that weighs no more than the ceiling, in rising order of choices, and returns the new ceiling. */
    interface Listener {
        int accept(long choice, int weight);
    }

    /**
     * Rows of the Hadamard matrix, with 0 for plus and -1 for minus. Each row is the XOR of a low and a high row, because
     * those two tables fit in the cache and the whole matrix does not.
     */
    private static final class Hadamard {
        static final int LOW_BITS = 4;
        static final int[][] LOW = rows(LOW_BITS, 0);
        static final int[][] HIGH = rows(LANE_BITS - LOW_BITS, LOW_BITS);

        private static int[][] rows(int bits, int shift) {
            int[][] rows = new int[1 << bits][LANES];
            for (int row = 0; row < rows.length; row++) {
                for (int lane = 0; lane < LANES; lane++) {
                    rows[row][lane] = -(Integer.bitCount(row << shift & lane) & 1);
                }
            }
            return rows;
        }
    }

    private final long[] signatures;
    private final int[] deltas;
    private final LongPredicate wanted;
    private final Listener listener;
    private final Queue<int[][]> spareBlocks = new ConcurrentLinkedQueue<>();
    private int groups;
    private int twiceMean;
    private int totalDelta;
    private int[][] groupsOfRow = new int[0][];

    /** This is 1 if an int holds two values, and otherwise 0. */
    private int pairBits;

    private volatile int ceiling;

    private WalshHadamardScan(CellGroups cells, int ceiling, LongPredicate wanted, Listener listener) {
        this.wanted = wanted;
        this.ceiling = ceiling;
        this.listener = listener;
        signatures = new long[cells.size()];
        deltas = new int[cells.size()];
        twiceMean = 2 * cells.baseWeight;
        cells.forEach((signature, delta) -> {
            if (delta != 0) {
                signatures[groups] = signature;
                deltas[groups++] = delta;
                twiceMean += delta;
                totalDelta += Math.abs(delta);
            }
        });
    }

    /**
     * @param wanted filters the choices that are within the ceiling, and may be called on any thread
     * @param position where to start, and is moved on as the listener gets each block's choices
     */
    static void scan(
            CellGroups cells,
            int rank,
            int ceiling,
            LongPredicate wanted,
            ScanPosition position,
            SearchBudget budget,
            Listener listener) {
        WalshHadamardScan scan = new WalshHadamardScan(cells, ceiling, wanted, listener);
        if (rank <= MAX_UNBLOCKED_RANK) {
            scan.scanUnblocked(rank);
        } else {
            scan.scanBlocks(rank, position, budget);
        }
    }

    private void scanUnblocked(int rank) {
        int[] table = new int[1 << rank];
        for (int group = 0; group < groups; group++) {
            table[(int) signatures[group]] = deltas[group];
        }
        for (int half = 1; half < table.length; half *= 2) {
            for (int start = 0; start < table.length; start += 2 * half) {
                for (int i = start; i < start + half; i++) {
                    int other = table[i + half];
                    table[i + half] = table[i] - other;
                    table[i] += other;
                }
            }
        }
        report(table, 0, this::notifyListener);
    }

    private int notifyListener(long choice, int weight) {
        if (weight <= ceiling) {
            int next = listener.accept(choice, weight);
            if (next != ceiling) {
                ceiling = next;
            }
        }
        return ceiling;
    }

    /** The first block is scanned on this thread alone. That lowers the ceiling before tasks start to collect matches. */
    private void scanBlocks(int rank, ScanPosition position, SearchBudget budget) {
        pairBits = totalDelta <= MAX_PAIRED_TOTAL_DELTA ? 1 : 0;
        int rowBits = Math.min(MAX_ROW_BITS, rank - LANE_BITS - pairBits);
        int blockBits = pairBits + LANE_BITS + rowBits;
        sortIntoRows(1 << rowBits);
        position.blocks = 1L << rank - blockBits;
        scanBlock(position.blocksDone << blockBits, rowBits, budget::spend, this::notifyListener);
        long firstShared = ++position.blocksDone;
        budget.runInOrder(
                position.blocks - firstShared,
                (number, spend) -> matchesIn(firstShared + number << blockBits, rowBits, spend),
                matches -> {
                    if (matches.overflowed()) {
                        scanBlock(matches.block, rowBits, budget::spend, this::notifyListener);
                    } else {
                        for (int i = 0; i < matches.pairs.length; i += 2) {
                            notifyListener(matches.pairs[i], (int) matches.pairs[i + 1]);
                        }
                    }
                    position.blocksDone++;
                });
    }

    private Matches matchesIn(long block, int rowBits, LongConsumer spend) {
        LongStream.Builder pairs = LongStream.builder();
        int[] count = {0};
        scanBlock(block, rowBits, spend, (choice, weight) -> {
            if (count[0]++ > MAX_MATCHES_KEPT) {
                return -1;
            }
            pairs.add(choice).add(weight);
            return ceiling;
        });
        return new Matches(block, pairs.build().toArray());
    }

    private void sortIntoRows(int rows) {
        IntStream.Builder[] members = new IntStream.Builder[rows];
        Arrays.setAll(members, row -> IntStream.builder());
        for (int group = 0; group < groups; group++) {
            members[(int) (signatures[group] >>> pairBits + LANE_BITS) & (rows - 1)].add(group);
        }
        groupsOfRow = Stream.of(members).map(row -> row.build().toArray()).toArray(int[][]::new);
    }

    private void scanBlock(long blockChoice, int rowBits, LongConsumer spend, Listener matches) {
        int[][] rows = Objects.requireNonNullElseGet(spareBlocks.poll(), () -> new int[1 << rowBits][LANES]);
        transform(rows, 0, rows.length, blockChoice, spend);
        int[] union = new int[LANES];
        for (int start = 0; start < rows.length; start += ROWS_CHECKED_TOGETHER) {
            int end = Math.min(rows.length, start + ROWS_CHECKED_TOGETHER);
            Arrays.fill(union, 0);
            for (int row = start; row < end; row++) {
                accumulateTopBits(union, rows[row], bias(ceiling));
            }
            if (nextMatch(union, 0, 0, topBits()) < LANES) {
                for (int row = start; row < end; row++) {
                    report(rows[row], blockChoice | (long) row << pairBits + LANE_BITS, matches);
                }
            }
        }
        spareBlocks.add(rows);
    }

    /** Fills rows and transforms them depth first, so that most steps find their rows in the first-level cache. */
    private void transform(int[][] rows, int from, int count, long blockChoice, LongConsumer spend) {
        if (count == 1) {
            Arrays.fill(rows[from], 0);
            for (int group : groupsOfRow[from]) {
                long signature = signatures[group];
                int sign = 1 - 2 * (Long.bitCount(signature & blockChoice) & 1);
                int halves = 1 + (pairBits << 16) * (1 - 2 * ((int) signature & 1));
                addSigned(rows[from], (int) (signature >>> pairBits) & (LANES - 1), sign * halves * deltas[group]);
            }
            spend.accept((groupsOfRow[from].length + 8L) * LANES / 4);
            return;
        }
        int half = count / 2;
        transform(rows, from, half, blockChoice, spend);
        transform(rows, from + half, half, blockChoice, spend);
        for (int row = from; row < from + half; row++) {
            butterfly(rows[row], rows[row + half]);
        }
    }

    private static void addSigned(int[] row, int hadamardRow, int value) {
        int[] low = Hadamard.LOW[hadamardRow & Hadamard.LOW.length - 1];
        int[] high = Hadamard.HIGH[hadamardRow >>> Hadamard.LOW_BITS];
        for (int lane = 0; lane < LANES; lane++) {
            int negate = low[lane] ^ high[lane];
            row[lane] += (value ^ negate) - negate;
        }
    }

    private static void butterfly(int[] low, int[] high) {
        for (int lane = 0; lane < LANES; lane++) {
            int a = low[lane];
            int b = high[lane];
            low[lane] = a + b;
            high[lane] = a - b;
        }
    }

    private void report(int[] values, long firstChoice, Listener matches) {
        int maxWeight = ceiling;
        int topBits = topBits();
        for (int i = nextMatch(values, 0, bias(maxWeight), topBits);
                i < values.length;
                i = nextMatch(values, i + 1, bias(maxWeight), topBits)) {
            int low = pairBits == 0 ? values[i] : (short) values[i];
            for (int half = 0; half <= pairBits; half++) {
                int weight = (twiceMean - (half == 0 ? low : values[i] - low >> 16)) / 2;
                long choice = firstChoice + ((long) i << pairBits) + half;
                if (weight <= maxWeight && wanted.test(choice)) {
                    maxWeight = matches.accept(choice, weight);
                }
            }
        }
    }

    /** Adding the bias to a value sets its top bit exactly when its choice weighs no more than {@code weight}. */
    private int bias(int weight) {
        int least = Math.max(-totalDelta, Math.min(totalDelta + 1, twiceMean - 2 * weight));
        return pairBits == 0 ? 0x8000_0000 - least : (0x8000 - least) * 0x1_0001;
    }

    private int topBits() {
        return pairBits == 0 ? 0x8000_0000 : 0x8000_8000;
    }

    private static void accumulateTopBits(int[] union, int[] values, int bias) {
        for (int lane = 0; lane < LANES; lane++) {
            union[lane] |= values[lane] + bias;
        }
    }

    /** This is separate from {@link #report} because the JIT unrolls a loop that has no call in it. */
    private static int nextMatch(int[] values, int from, int bias, int topBits) {
        for (int i = from; i < values.length; i++) {
            if ((values[i] + bias & topBits) != 0) {
                return i;
            }
        }
        return values.length;
    }
}
