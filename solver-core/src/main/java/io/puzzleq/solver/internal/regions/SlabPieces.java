package io.puzzleq.solver.internal.regions;

import java.util.Arrays;

/**
 * A slab's pieces: the trees of its runs while the seams are open, numbered in reading order and joined across the
 * seams. A region that reaches no other slab is complete here. The pieces of the others are its <em>links</em>.
 */
final class SlabPieces {
    final Slab slab;
    final Pieces pieces = new Pieces();

    /** By piece, its number among the links, or 0. */
    int[] link = {0};

    private final Slabs slabs;
    private int links;

    SlabPieces(Slabs slabs) {
        this.slabs = slabs;
        slab = slabs.newSlab();
    }

    /**
     * What a slab leaves behind.
     *
     * @param completeBefore by link, the complete regions that come before it
     * @param start the link of each run that is shared with the slab before
     * @param end the link of each run that is shared with the slab after
     */
    record Remains(Tally complete, Pieces links, int[] completeBefore, int[] start, int[] end) {}

    /** @param measures whether sizes and walls are wanted */
    void find(int number, boolean measures) {
        slabs.read(slab, number);
        pieces.reset(slab.forest.numberTrees(slab.join()));
        int[] pieceOfRun = pieceOfRun();
        if (measures) {
            countCells();
            markWalls();
        }
        Seams.find(slab, (a, b, x, y, z) -> pieces.join(pieceOfRun[a], pieceOfRun[b], x, y, z));
        pieces.flatten();
        numberLinks();
    }

    int[] pieceOfRun() {
        return slab.forest.parent;
    }

    private void countCells() {
        int[] pieceOfRun = pieceOfRun();
        int[] cells = pieces.cells;
        for (int word = 0, end = slab.ownLayers * slab.space.layerWords(); word < end; word++) {
            long rest = slab.cells[word];
            int run = slab.runsBefore[word] - (int) (rest & ~slab.starts[word] & 1); // one may go on from the last word
            while (rest != 0) {
                long after = rest & (rest + (rest & -rest));
                cells[pieceOfRun[++run]] += Long.bitCount(rest ^ after);
                rest = after;
            }
        }
    }

    /** An axis with a side of 1 is left out: every region spans it. */
    private void markWalls() {
        Space space = slab.space;
        if (!space.wraps(Space.X)) {
            int[] pieceOfRun = pieceOfRun();
            for (int row = 0; row < slab.ownLayers * space.rows; row++) { // no run is run 0, of piece 0
                pieces.marks[pieceOfRun[slab.runAtLeft(row)]] |= 1 << Pieces.LOW_WALL + Space.X;
                pieces.marks[pieceOfRun[slab.runAtRight(row)]] |= 1 << Pieces.HIGH_WALL + Space.X;
            }
        }
        for (int z = 0; z < slab.ownLayers && space.rows > 1 && !space.wraps(Space.Y); z++) {
            markRows(z * space.rows, 1, Pieces.LOW_WALL + Space.Y);
            markRows((z + 1) * space.rows - 1, 1, Pieces.HIGH_WALL + Space.Y);
        }
        if (!space.wraps(Space.Z) && slab.firstLayer == 0) {
            markRows(0, space.rows, Pieces.LOW_WALL + Space.Z);
        }
        if (!space.wraps(Space.Z) && slab.isLast()) {
            markRows((slab.ownLayers - 1) * space.rows, space.rows, Pieces.HIGH_WALL + Space.Z);
        }
    }

    private void markRows(int first, int rows, int mark) {
        int[] pieceOfRun = pieceOfRun();
        int last = slab.runsBefore[(first + rows) * slab.space.stride];
        for (int run = slab.runsBefore[first * slab.space.stride] + 1; run <= last; run++) {
            pieces.marks[pieceOfRun[run]] |= (short) (1 << mark);
        }
    }

    private void numberLinks() {
        if (link.length <= pieces.count) {
            link = new int[pieces.parent.length];
        } else {
            Arrays.fill(link, 0, pieces.count + 1, 0);
        }
        links = 0;
        if (slab.isWhole()) {
            return;
        }
        markLinks(1, slab.sharedAtStart());
        markLinks(slab.forest.end - slab.sharedAtEnd(), slab.sharedAtEnd());
        for (int piece = 1; piece <= pieces.count; piece++) {
            links += link[piece];
            link[piece] *= links;
        }
    }

    private void markLinks(int firstRun, int runs) {
        int[] pieceOfRun = pieceOfRun();
        for (int run = firstRun; run < firstRun + runs; run++) {
            link[pieceOfRun[run]] = 1;
            link[pieces.parent[pieceOfRun[run]]] = 1;
        }
    }

    Remains remains() {
        Tally complete = new Tally();
        Pieces kept = new Pieces();
        kept.reserve(links);
        int[] completeBefore = new int[links + 1];
        for (int piece = 1; piece <= pieces.count; piece++) {
            if (link[piece] != 0) {
                kept.add(pieces, piece, link[pieces.parent[piece]]);
                completeBefore[kept.count] = complete.count();
            } else if (pieces.parent[piece] == piece) {
                complete.add(pieces.cells[piece], pieces.marks[piece]);
            }
        }
        int atEnd = slab.sharedAtEnd();
        return new Remains(
                complete,
                kept,
                completeBefore,
                linksOf(1, slab.sharedAtStart()),
                linksOf(slab.forest.end - atEnd, atEnd));
    }

    private int[] linksOf(int firstRun, int runs) {
        int[] pieceOfRun = pieceOfRun();
        int[] found = new int[runs];
        for (int run = 0; run < runs; run++) {
            found[run] = link[pieceOfRun[firstRun + run]];
        }
        return found;
    }
}
