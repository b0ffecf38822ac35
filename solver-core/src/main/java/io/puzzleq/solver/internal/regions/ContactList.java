package io.puzzleq.solver.internal.regions;

/** A list of contacts between runs, and the ways to join those runs in a slab's union-find. */
final class ContactList {
    /* A contact is a bit at which a run touches a run in an earlier row, which lies wordsBack words before it. A run's number
     * is the count of run starts up to that bit, which one popcount gives. Most runs touch at most one run in the row
     * before, so they just inherit its parent, with no branch and no find. Only the other contacts need a union.
     *
     * Mispredicted branches are the main cost. So callers list the words that have contacts in one pass with no branch, and
     * the methods here visit only those words. The benchmarks RegionBenchmark and Volumes measure all this. */

    /** Callers list this many words at a time, so that the list stays in the first-level cache. */
    static final int CHUNK_WORDS = 32;

    private static final int MAX_RUNS_WITHOUT_BULK_COPY = 4;

    /** The indexes of the words that have contacts. There is room for two chunks. */
    final int[] words;

    /** For each listed word, the contacts that still need a union. */
    final long[] pending;

    int size;

    /** Pairs of labels that may be in different trees, with one pair in each long. */
    private final long[] pairs;

    ContactList(Lattice lattice, int maxWords) {
        words = new int[Math.min(2 * CHUNK_WORDS, maxWords)];
        pending = new long[words.length];
        pairs = new long[lattice.rows > 1 && lattice.maxStepAxes > 1 ? Long.SIZE * Math.min(CHUNK_WORDS, maxWords) : 0];
    }

    static int oneIfNonZero(long bits) {
        return (int) ((bits | -bits) >>> 63);
    }

    /**
     * For each mark, selects the first of the bits at or after it. The carry of an addition travels from the mark to that
     * bit.
     */
    static long firstBitAtOrAfter(long marks, long bits) {
        return bits & (~bits + (marks & ~bits) | marks);
    }

    /**
     * Gives each run the parent of the first run that it touches. The runs must not have been joined to any yet. Returns how
     * many inherited a parent, and leaves the other contacts on the list.
     */
    int inheritParents(Slab slab, int wordsBack) {
        int[] parent = slab.unionFind.parent;
        int inherited = 0;
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int word = words[i];
            long contacts = pending[i];
            long starts = slab.starts[word];
            long startsBack = slab.starts[word - wordsBack];
            int before = slab.runsBefore[word];
            int beforeBack = slab.runsBefore[word - wordsBack];
            if (((starts ^ contacts) | (startsBack ^ contacts)) == 0
                    && Long.bitCount(starts) > MAX_RUNS_WITHOUT_BULK_COPY) {
                int more = stripeWordsAfter(slab, i, wordsBack);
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

    /**
     * Counts the following listed words, up to one row's length, in which vertical stripes go on. There each run touches
     * only the run that starts right above it, so the parents can be copied in bulk.
     */
    private int stripeWordsAfter(Slab slab, int first, int wordsBack) {
        int maxWords = Math.min(size - first, wordsBack);
        int more = 1;
        for (int word = words[first] + 1; more < maxWords && words[first + more] == word; more++, word++) {
            if (slab.starts[word] != pending[first + more] || slab.starts[word - wordsBack] != pending[first + more]) {
                break;
            }
        }
        return more - 1;
    }

    /** Joins the two runs of every listed contact, and returns how many unions merged two trees. */
    int unionAll(Slab slab, int wordsBack) {
        UnionFind unionFind = slab.unionFind;
        int joined = 0;
        for (int i = 0; i < size; i++) {
            int word = words[i];
            long starts = slab.starts[word];
            long startsBack = slab.starts[word - wordsBack];
            int before = slab.runsBefore[word];
            int beforeBack = slab.runsBefore[word - wordsBack];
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

    /**
     * Does what {@link #unionAll} does, but first drops, in a pass with no branch, most contacts whose runs are in one tree
     * already. That pays where cells have many neighbours.
     */
    int unionAllFiltered(Slab slab, int wordsBack) {
        int[] parent = slab.unionFind.parent;
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int word = words[i];
            long starts = slab.starts[word];
            long startsBack = slab.starts[word - wordsBack];
            int before = slab.runsBefore[word];
            int beforeBack = slab.runsBefore[word - wordsBack];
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
