package io.puzzleq.solver.internal.regions;

import static io.puzzleq.solver.internal.regions.ContactList.CHUNK_WORDS;
import static io.puzzleq.solver.internal.regions.ContactList.oneIfNonZero;

/**
 * Finds and joins runs that are two layers thick. That halves their number but loses reading order, so it only serves
 * counts.
 */
final class PairedRunJoiner {
    /* Layers are taken in pairs, a front and a rear one. Two open cells, one behind the other, are always connected. So
     * whatever is connected within a row and the row behind it covers one range of columns, and can be treated as one run.
     * Both rows get the same starts and run numbers.
     *
     * Such runs can touch each other in many places, of which only the first is a contact.
     *
     * A slab's first and last layers are not paired, because other slabs share them. */

    private final Slab slab;
    private final ContactList contactList;
    private final int stride;
    private final int layerWords;

    PairedRunJoiner(Slab slab, ContactList contactList) {
        this.slab = slab;
        this.contactList = contactList;
        stride = slab.lattice.stride;
        layerWords = slab.lattice.layerWords();
    }

    /** Returns the number of trees. */
    int join() {
        int end = slab.layers * layerWords;
        int runs = 0;
        for (int front = 0; front < end; front += rearOffset(front) + layerWords) {
            runs = findRuns(front, rearOffset(front), runs);
        }
        slab.runsBefore[end] = runs;
        slab.unionFind.clear();
        slab.unionFind.add(runs);
        return runs - (slab.lattice.rows == 1 ? joinGrid(end) : joinVolume(end));
    }

    /** The distance in words from the front layer of a pair to its rear layer, or 0 for a layer that is not paired. */
    private int rearOffset(int front) {
        return front > 0 && front + 2 * layerWords < slab.layers * layerWords ? layerWords : 0;
    }

    private int findRuns(int from, int rearOffset, int runsBefore) {
        long[] cells = slab.cells;
        long[] starts = slab.starts;
        int runs = runsBefore;
        long front = 0;
        long rear = 0;
        for (int word = from, wordsLeftInRow = stride; word < from + layerWords; word++) {
            long frontShifted = cells[word] << 1 | front >>> 63;
            long rearShifted = cells[word + rearOffset] << 1 | rear >>> 63;
            front = cells[word];
            rear = cells[word + rearOffset];
            long continued = front & frontShifted | rear & rearShifted;
            if (slab.stretched != cells) {
                continued = frontShifted | rearShifted;
                slab.stretched[word] = front | frontShifted;
                slab.stretched[word + rearOffset] = rear | rearShifted;
            }
            long found = (front | rear) & ~continued;
            starts[word] = found;
            starts[word + rearOffset] = found;
            slab.runsBefore[word] = runs;
            slab.runsBefore[word + rearOffset] = runs;
            runs += Long.bitCount(found);
            if (--wordsLeftInRow == 0) {
                wordsLeftInRow = stride;
                front = 0;
                rear = 0;
            }
        }
        return runs;
    }

    private int joinGrid(int end) {
        long[] stretched = slab.stretched;
        int joined = 0;
        int count = 0;
        for (int front = layerWords; front < end; front += rearOffset(front) + layerWords) {
            long previousTouch = 0;
            for (int start = front; start < front + layerWords; start += CHUNK_WORDS) {
                for (int word = start, stop = Math.min(front + layerWords, start + CHUNK_WORDS); word < stop; word++) {
                    long touch = stretched[word] & stretched[word - layerWords];
                    long contacts = slab.contacts(word, layerWords, touch, previousTouch);
                    previousTouch = touch;
                    contactList.words[count] = word;
                    contactList.pending[count] = contacts;
                    count += oneIfNonZero(contacts);
                }
                if (count >= CHUNK_WORDS) {
                    joined += joinNewRuns(count);
                    count = 0;
                }
            }
        }
        return joined + joinNewRuns(count);
    }

    private int joinNewRuns(int listed) {
        contactList.size = listed;
        return contactList.inheritParents(slab, stride) + contactList.unionAll(slab, stride);
    }

    private int joinVolume(int end) {
        LayerJoiner layerJoiner = new LayerJoiner(slab, contactList);
        int joined = 0;
        for (int front = 0; front < end; front += rearOffset(front) + layerWords) {
            joined += joinRows(front + stride, front + layerWords, rearOffset(front));
            joined += layerJoiner.join(front);
        }
        return joined;
    }

    private int joinRows(int from, int to, int rearOffset) {
        long[] stretched = slab.stretched;
        long[] diagonal = slab.lattice.maxStepAxes == 3 ? stretched : slab.cells;
        long edges = slab.lattice.maxStepAxes > 1 ? -1 : 0;
        int joined = 0;
        long previousTouch = 0;
        for (int start = from; start < to; start += CHUNK_WORDS) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + CHUNK_WORDS); word < end; word++) {
                int rear = word + rearOffset;
                long touch = stretched[word] & stretched[word - stride]
                        | stretched[rear] & stretched[rear - stride]
                        | edges & (diagonal[word] & diagonal[rear - stride] | diagonal[rear] & diagonal[word - stride]);
                long contacts = slab.contacts(word, stride, touch, previousTouch);
                previousTouch = touch;
                contactList.words[count] = word;
                contactList.pending[count] = contacts;
                count += oneIfNonZero(contacts);
            }
            joined += joinNewRuns(count);
        }
        return joined;
    }
}
