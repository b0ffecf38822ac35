package io.puzzleq.solver.internal.regions;

/** Words with bits at which a run touches one that lies some words {@code back}, and the ways to join those runs. */
final class ContactList {
    /* A run's number is a popcount of the starts up to it. Most runs touch at most one run in the row before, and just
     * inherit its parent, with no branch and no find. Only the other contacts need a union.
     *
     * Mispredicted branches are dear, so one pass with none lists the words that have contacts, and others visit only
     * those. RegionBenchmark and Volumes measure all this. */

    /** The words of one round, whose lists fit in the nearest cache. */
    static final int CHUNK_WORDS = 32;

    private static final int MAX_RUNS_WITHOUT_BULK_COPY = 4;

    /** There is room for two rounds. */
    final int[] words;

    /** For each of those, the contacts that still need a union. */
    final long[] pending;

    int size;

    /** Two labels in each, which may be in different trees. */
    private final long[] pairs;

    ContactList(Lattice lattice, int maxWords) {
        words = new int[Math.min(2 * CHUNK_WORDS, maxWords)];
        pending = new long[words.length];
        pairs = new long[lattice.rows > 1 && lattice.maxStepAxes > 1 ? Long.SIZE * Math.min(CHUNK_WORDS, maxWords) : 0];
    }

    /** 1 or 0. */
    static int oneIfNonZero(long bits) {
        return (int) ((bits | -bits) >>> 63);
    }

    /** The first of the bits at or after each mark. The carry of an addition travels there. */
    static long firstBitAtOrAfter(long marks, long bits) {
        return bits & (~bits + (marks & ~bits) | marks);
    }

    /** Returns how many runs inherited, and leaves the other contacts on the list. */
    int inheritParents(Slab slab, int back) {
        int[] parent = slab.unionFind.parent;
        int inherited = 0;
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int word = words[i];
            long contacts = pending[i];
            long starts = slab.starts[word];
            long startsBack = slab.starts[word - back];
            int before = slab.runsBefore[word];
            int beforeBack = slab.runsBefore[word - back];
            if (((starts ^ contacts) | (startsBack ^ contacts)) == 0
                    && Long.bitCount(starts) > MAX_RUNS_WITHOUT_BULK_COPY) {
                int more = stripeWordsAfter(slab, i, back);
                int runs = slab.runAt(word + more, Long.MIN_VALUE) - before;
                System.arraycopy(parent, beforeBack + 1, parent, before + 1, runs);
                inherited += runs;
                i += more;
                continue;
            }
            long first = firstBitAtOrAfter(starts, contacts);
            words[kept] = word;
            pending[kept] = contacts ^ first;
            kept += oneIfNonZero(contacts ^ first);
            inherited += Long.bitCount(first);
            for (long rest = first; rest != 0; rest &= rest - 1) {
                long upTo = rest ^ (rest - 1);
                parent[before + Long.bitCount(starts & upTo)] = parent[beforeBack + Long.bitCount(startsBack & upTo)];
            }
        }
        size = kept;
        return inherited;
    }

    /** Over how many more words upright stripes go on, within one row's length. */
    private int stripeWordsAfter(Slab slab, int first, int back) {
        int maxWords = Math.min(size - first, back);
        int more = 1;
        for (int word = words[first] + 1; more < maxWords && words[first + more] == word; more++, word++) {
            if (slab.starts[word] != pending[first + more] || slab.starts[word - back] != pending[first + more]) {
                break;
            }
        }
        return more - 1;
    }

    int unionAll(Slab slab, int back) {
        UnionFind unionFind = slab.unionFind;
        int joined = 0;
        for (int i = 0; i < size; i++) {
            int word = words[i];
            long starts = slab.starts[word];
            long startsBack = slab.starts[word - back];
            int before = slab.runsBefore[word];
            int beforeBack = slab.runsBefore[word - back];
            long rest = pending[i];
            do {
                long upTo = rest ^ (rest - 1);
                joined += unionFind.union(
                        before + Long.bitCount(starts & upTo), beforeBack + Long.bitCount(startsBack & upTo));
                rest &= rest - 1;
            } while (rest != 0);
        }
        return joined;
    }

    /** Where cells have many neighbours, most contacts are within one tree. A pass with no branch sifts those out. */
    int unionAllFiltered(Slab slab, int back) {
        int[] parent = slab.unionFind.parent;
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int word = words[i];
            long starts = slab.starts[word];
            long startsBack = slab.starts[word - back];
            int before = slab.runsBefore[word];
            int beforeBack = slab.runsBefore[word - back];
            for (long rest = pending[i]; rest != 0; rest &= rest - 1) {
                long upTo = rest ^ (rest - 1);
                int a = parent[parent[parent[before + Long.bitCount(starts & upTo)]]];
                int b = parent[parent[parent[beforeBack + Long.bitCount(startsBack & upTo)]]];
                pairs[kept] = (long) a << 32 | b;
                kept += -(a ^ b) >>> 31;
            }
        }
        int joined = 0;
        for (int i = 0; i < kept; i++) {
            joined += slab.unionFind.union((int) (pairs[i] >> 32), (int) pairs[i]);
        }
        return joined;
    }
}
