package io.puzzleq.solver.internal.regions;

import static io.puzzleq.solver.internal.regions.ContactList.ROUND;
import static io.puzzleq.solver.internal.regions.ContactList.any;
import static io.puzzleq.solver.internal.regions.ContactList.firstFrom;

/** Finds and joins runs that are two layers thick. They are half as many, but not in reading order, so only for counts. */
final class PairedRuns {
    /* Two open cells, one behind the other, are always joined. So what is connected within a row and the row behind it
     * covers one stretch of columns, and is a run. Both rows get the same starts and numbers.
     *
     * Such runs can touch in many places. Between one start and the next, in either row, only the first counts.
     *
     * A slab's first and last layers stay single, since other slabs share them. */

    private final Slab slab;
    private final ContactList list;
    private final int stride;
    private final int layer;

    PairedRuns(Slab slab, ContactList list) {
        this.slab = slab;
        this.list = list;
        stride = slab.space.stride;
        layer = slab.space.layerWords();
    }

    /** Returns the number of trees. */
    int join() {
        int end = slab.layers * layer;
        int runs = 0;
        for (int front = 0; front < end; front += depth(front) + layer) {
            runs = findRuns(front, depth(front), runs);
        }
        slab.runsBefore[end] = runs;
        slab.forest.clear();
        slab.forest.add(runs);
        return runs - (slab.space.rows == 1 ? joinFlat(end) : joinSolid(end));
    }

    /** The words from the front layer of a pair to its rear one, or 0 for a single layer. */
    private int depth(int front) {
        return front > 0 && front + 2 * layer < slab.layers * layer ? layer : 0;
    }

    private int findRuns(int from, int depth, int runsBefore) {
        long[] cells = slab.cells;
        long[] starts = slab.starts;
        int runs = runsBefore;
        long front = 0;
        long rear = 0;
        for (int word = from, left = stride; word < from + layer; word++) {
            long frontShifted = cells[word] << 1 | front >>> 63;
            long rearShifted = cells[word + depth] << 1 | rear >>> 63;
            front = cells[word];
            rear = cells[word + depth];
            long goingOn = front & frontShifted | rear & rearShifted;
            if (slab.stretched != cells) {
                goingOn = frontShifted | rearShifted;
                slab.stretched[word] = front | frontShifted;
                slab.stretched[word + depth] = rear | rearShifted;
            }
            long found = (front | rear) & ~goingOn;
            starts[word] = found;
            starts[word + depth] = found;
            slab.runsBefore[word] = runs;
            slab.runsBefore[word + depth] = runs;
            runs += Long.bitCount(found);
            if (--left == 0) {
                left = stride;
                front = 0;
                rear = 0;
            }
        }
        return runs;
    }

    /** @param before where they touch in the word before. If that is not at its end, the first place here counts */
    private long contacts(int word, int back, long touch, long before) {
        return firstFrom(slab.starts[word] | slab.starts[word - back] | ~before >>> 63, touch);
    }

    private int joinFlat(int end) {
        long[] stretched = slab.stretched;
        int joined = 0;
        int count = 0;
        for (int front = layer; front < end; front += depth(front) + layer) {
            long before = 0;
            for (int start = front; start < front + layer; start += ROUND) {
                for (int word = start, stop = Math.min(front + layer, start + ROUND); word < stop; word++) {
                    long touch = stretched[word] & stretched[word - layer];
                    long contacts = contacts(word, layer, touch, before);
                    before = touch;
                    list.words[count] = word;
                    list.open[count] = contacts;
                    count += any(contacts);
                }
                if (count >= ROUND) {
                    joined += joinNewRuns(count);
                    count = 0;
                }
            }
        }
        return joined + joinNewRuns(count);
    }

    private int joinNewRuns(int listed) {
        list.listed = listed;
        return list.inherit(slab, stride) + list.unite(slab, stride);
    }

    private int joinSolid(int end) {
        int joined = 0;
        for (int front = 0; front < end; front += depth(front) + layer) {
            joined += joinRows(front + stride, front + layer, depth(front));
            if (front > 0) {
                joined += joinLayers(front, front + layer);
            }
            if (front > 0 && slab.space.reach > 1) {
                joined += joinDiagonally(front + stride, front + layer, -stride);
                joined += joinDiagonally(front, front + layer - stride, stride);
            }
        }
        return joined;
    }

    private int joinRows(int from, int to, int depth) {
        long[] stretched = slab.stretched;
        long[] diagonal = slab.space.reach == 3 ? stretched : slab.cells;
        long edges = slab.space.reach > 1 ? -1 : 0;
        int joined = 0;
        long before = 0;
        for (int start = from; start < to; start += ROUND) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + ROUND); word < end; word++) {
                int rear = word + depth;
                long touch = stretched[word] & stretched[word - stride]
                        | stretched[rear] & stretched[rear - stride]
                        | edges & (diagonal[word] & diagonal[rear - stride] | diagonal[rear] & diagonal[word - stride]);
                long contacts = contacts(word, stride, touch, before);
                before = touch;
                list.words[count] = word;
                list.open[count] = contacts;
                count += any(contacts);
            }
            joined += joinNewRuns(count);
        }
        return joined;
    }

    /** Leaves out the contacts that close a square with the rows before them. */
    private int joinLayers(int from, int to) {
        long[] stretched = slab.stretched;
        int joined = 0;
        long before = 0;
        for (int start = from; start < to; start += ROUND) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + ROUND); word < end; word++) {
                long square = word < from + stride ? 0 : stretched[word - stride] & stretched[word - stride - layer];
                long touch = stretched[word] & stretched[word - layer];
                long contacts = contacts(word, layer, touch, before) & ~square;
                before = touch;
                list.words[count] = word;
                list.open[count] = contacts;
                count += any(contacts);
            }
            list.listed = count;
            joined += slab.space.reach == 1 ? list.unite(slab, layer) : list.uniteMostlyJoined(slab, layer);
        }
        return joined;
    }

    /** Joins words to those of the layer before that lie one row {@code aside}, where no row between does it. */
    private int joinDiagonally(int from, int to, int aside) {
        long[] stretched = slab.stretched;
        long[] diagonal = slab.space.reach == 3 ? stretched : slab.cells;
        int back = layer - aside;
        int joined = 0;
        long before = 0;
        for (int start = from; start < to; start += ROUND) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + ROUND); word < end; word++) {
                long touch = diagonal[word] & diagonal[word - back];
                long between = stretched[word + aside] | stretched[word - layer];
                long contacts = contacts(word, back, touch, before) & ~between;
                before = touch;
                list.words[count] = word;
                list.open[count] = contacts;
                count += any(contacts);
            }
            list.listed = count;
            joined += list.uniteMostlyJoined(slab, back);
        }
        return joined;
    }
}
