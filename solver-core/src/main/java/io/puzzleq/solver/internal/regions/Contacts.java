package io.puzzleq.solver.internal.regions;

/** Joins the runs of a slab that touch. */
final class Contacts {
    /* Two runs of neighbouring rows touch at one "contact" bit: the later of their starts. A run's number is a popcount
     * of the starts up to it.
     *
     * Most runs touch at most one run in the row before, and just inherit its parent, with no branch and no find. An
     * addition picks out each run's first contact: the carry travels from the run's start to it. Only the other
     * contacts need a union. Rows that meet along an edge are joined only where neither row between them does it.
     *
     * Mispredicted branches cost more than all else, so one pass with none lists the words that have contacts, and
     * others visit only those. RegionBenchmark and Volumes measure all this. */

    /** The words of one round, whose lists fit in the nearest cache. */
    private static final int ROUND = 32;

    private static final int FEW_STRIPES = 4;

    /** The words that have contacts. */
    private final int[] words;

    /** For each of those, the contacts that still need a union. */
    private final long[] open;

    /** Two labels in each, which may be in different trees. */
    private final long[] pairs;

    private int listed;

    Contacts(Space space, int mostWords) {
        words = new int[Math.min(ROUND, mostWords)];
        open = new long[words.length];
        pairs = new long[space.rows > 1 && space.reach > 1 ? Long.SIZE * words.length : 0];
    }

    /** Returns by how many the trees fell. */
    int join(Slab slab) {
        int stride = slab.space.stride;
        int layer = slab.space.layerWords();
        if (slab.space.rows == 1) {
            return joinNewRuns(slab, stride, slab.layers * stride, stride);
        }
        int joined = 0;
        for (int start = 0, end = layer; end <= slab.layers * layer; start = end, end += layer) {
            joined += joinNewRuns(slab, start + stride, end, stride);
            if (start > 0) {
                joined += joinLayers(slab, start, end, layer);
            }
            if (start > 0 && slab.space.reach > 1) {
                joined += joinDiagonally(slab, start + stride, end, -stride);
                joined += joinDiagonally(slab, start, end - stride, stride);
            }
        }
        return joined;
    }

    /** Joins words whose runs are still alone to the words that lie {@code back} before them. */
    private int joinNewRuns(Slab slab, int from, int to, int back) {
        int joined = 0;
        for (int start = from; start < to; start += ROUND) {
            list(slab, start, Math.min(to, start + ROUND), back);
            joined += inherit(slab, back);
            dropLoops(slab, from + back, back);
            joined += unite(slab, back);
        }
        return joined;
    }

    /** Leaves out the contacts that close a square with the rows before them. */
    private int joinLayers(Slab slab, int from, int to, int back) {
        long[] starts = slab.starts;
        long[] stretched = slab.stretched;
        int stride = slab.space.stride;
        int joined = 0;
        for (int start = from; start < to; start += ROUND) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + ROUND); word < end; word++) {
                long square = word < from + stride ? 0 : stretched[word - stride] & stretched[word - stride - back];
                long contacts =
                        stretched[word] & stretched[word - back] & (starts[word] | starts[word - back]) & ~square;
                words[count] = word;
                open[count] = contacts;
                count += any(contacts);
            }
            listed = count;
            joined += slab.space.reach == 1 ? unite(slab, back) : uniteMostlyJoined(slab, back);
        }
        return joined;
    }

    private void list(Slab slab, int from, int to, int back) {
        long[] starts = slab.starts;
        long[] stretched = slab.stretched;
        int count = 0;
        for (int word = from; word < to; word++) {
            long contacts = stretched[word] & stretched[word - back] & (starts[word] | starts[word - back]);
            words[count] = word;
            open[count] = contacts;
            count += any(contacts);
        }
        listed = count;
    }

    /** Joins words to those of the layer before that lie one row {@code aside}. */
    private int joinDiagonally(Slab slab, int from, int to, int aside) {
        long[] starts = slab.starts;
        long[] stretched = slab.stretched;
        long[] touching = slab.space.reach == 3 ? stretched : slab.cells;
        int layer = slab.space.layerWords();
        int back = layer - aside;
        int joined = 0;
        for (int start = from; start < to; start += ROUND) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + ROUND); word < end; word++) {
                long between = stretched[word + aside] | stretched[word - layer];
                long contacts =
                        touching[word] & touching[word - back] & (starts[word] | starts[word - back]) & ~between;
                words[count] = word;
                open[count] = contacts;
                count += any(contacts);
            }
            listed = count;
            joined += uniteMostlyJoined(slab, back);
        }
        return joined;
    }

    private static int any(long bits) {
        return (int) ((bits | -bits) >>> 63);
    }

    /** Returns how many runs inherited, and leaves the other contacts on the list. */
    private int inherit(Slab slab, int back) {
        int[] parent = slab.forest.parent;
        int inherited = 0;
        int left = 0;
        for (int i = 0; i < listed; i++) {
            int word = words[i];
            long contacts = open[i];
            long starts = slab.starts[word];
            long startsBack = slab.starts[word - back];
            int before = slab.runsBefore[word];
            int beforeBack = slab.runsBefore[word - back];
            if (((starts ^ contacts) | (startsBack ^ contacts)) == 0 && Long.bitCount(starts) > FEW_STRIPES) {
                int more = stripesAfter(slab, i, back);
                int runs = slab.runsBefore[word + more + 1] - before;
                System.arraycopy(parent, beforeBack + 1, parent, before + 1, runs);
                inherited += runs;
                i += more;
                continue;
            }
            long first = contacts & (slab.cells[word] & ~contacts) + starts;
            words[left] = word;
            open[left] = contacts ^ first;
            left += any(contacts ^ first);
            inherited += Long.bitCount(first);
            for (long rest = first; rest != 0; rest &= rest - 1) {
                long upTo = rest ^ (rest - 1);
                parent[before + Long.bitCount(starts & upTo)] = parent[beforeBack + Long.bitCount(startsBack & upTo)];
            }
        }
        listed = left;
        return inherited;
    }

    /** Over how many more words upright stripes go on, within one row's length. */
    private int stripesAfter(Slab slab, int first, int back) {
        int most = Math.min(listed - first, back);
        int more = 1;
        for (int word = words[first] + 1; more < most && words[first + more] == word; more++, word++) {
            if (slab.starts[word] != open[first + more] || slab.starts[word - back] != open[first + more]) {
                break;
            }
        }
        return more - 1;
    }

    /** Drops contacts that only close a loop round a gap, which the row before the last one roofs. */
    private void dropLoops(Slab slab, int from, int back) {
        long[] cells = slab.cells;
        int left = 0;
        for (int i = 0; i < listed; i++) {
            int word = words[i];
            long bridged = word < from ? 0 : cells[word - 2 * back] & cells[word];
            long gaps = bridged & ~cells[word - back];
            long banks = bridged & cells[word - back];
            long contacts = open[i] & ~((gaps + (banks << 1 & gaps)) & banks);
            words[left] = word;
            open[left] = contacts;
            left += any(contacts);
        }
        listed = left;
    }

    private int unite(Slab slab, int back) {
        Forest forest = slab.forest;
        int joined = 0;
        for (int i = 0; i < listed; i++) {
            int word = words[i];
            long starts = slab.starts[word];
            long startsBack = slab.starts[word - back];
            int before = slab.runsBefore[word];
            int beforeBack = slab.runsBefore[word - back];
            long rest = open[i];
            do {
                long upTo = rest ^ (rest - 1);
                joined += forest.union(
                        before + Long.bitCount(starts & upTo), beforeBack + Long.bitCount(startsBack & upTo));
                rest &= rest - 1;
            } while (rest != 0);
        }
        return joined;
    }

    /** Where cells have many neighbours, most contacts are within one tree. A pass with no branch sifts those out. */
    private int uniteMostlyJoined(Slab slab, int back) {

        int[] parent = slab.forest.parent;
        int kept = 0;
        for (int i = 0; i < listed; i++) {
            int word = words[i];
            long starts = slab.starts[word];
            long startsBack = slab.starts[word - back];
            int before = slab.runsBefore[word];
            int beforeBack = slab.runsBefore[word - back];
            for (long rest = open[i]; rest != 0; rest &= rest - 1) {
                long upTo = rest ^ (rest - 1);
                int a = parent[parent[parent[before + Long.bitCount(starts & upTo)]]];
                int b = parent[parent[parent[beforeBack + Long.bitCount(startsBack & upTo)]]];
                pairs[kept] = (long) a << 32 | b;
                kept += -(a ^ b) >>> 31;
            }
        }
        int joined = 0;
        for (int i = 0; i < kept; i++) {
            joined += slab.forest.union((int) (pairs[i] >> 32), (int) pairs[i]);
        }
        return joined;
    }
}
