package io.puzzleq.solver.internal.regions;

import java.util.Arrays;

/**
 * All regions of a space, measured and numbered, with only the links between slabs kept. That is enough to find any
 * slab's labels again, so no step needs memory for every run.
 */
public final class Atlas {
    final Slabs slabs;
    final Pieces links = new Pieces();

    private final Tally tally = new Tally();

    // By slab, and for the end.
    private final int[] linksBefore;
    private final int[] labelsBefore;

    /** By link. Until all slabs are in, it holds the complete regions that come before the link. */
    private int[] label = {0};

    private int[] firstStart = {};
    private int[] lastEnd = {};
    private int added;

    Atlas(Slabs slabs, Helpers helpers, boolean measures) {
        this.slabs = slabs;
        linksBefore = new int[slabs.count + 1];
        labelsBefore = new int[slabs.count + 1];
        slabs.run(
                helpers,
                () -> new SlabPieces(slabs),
                (pieces, number) -> {
                    pieces.find(number, measures);
                    return pieces.remains();
                },
                this::add);
        for (int run = 0; run < lastEnd.length; run++) {
            links.join(lastEnd[run], firstStart[run], 0, 0, 1);
        }
        links.flatten();
        numberLinks();
    }

    /** Its labels are not in reading order unless {@link #inReadingOrder} says so. */
    public static Atlas of(Space space, Helpers helpers) {
        return new Atlas(new Slabs(space.withSmallLayers()), helpers, true);
    }

    /** This atlas of the space, or a new one if this had to turn it. */
    public Atlas inReadingOrder(Space space, Helpers helpers) {
        return slabs.space == space ? this : new Atlas(new Slabs(space), helpers, true);
    }

    private void add(SlabPieces.Remains slab) {
        int before = links.count;
        Pieces more = slab.links();
        if (before + more.count >= links.parent.length) { // guess the total, since growing needs room for two copies
            links.reserve(
                    before + (int) Math.min((long) more.count * (slabs.count - added), 32L * (before + more.count)));
            label = Arrays.copyOf(label, links.parent.length);
        }
        for (int link = 1; link <= more.count; link++) {
            links.add(more, link, before + more.parent[link]);
            label[before + link] = tally.count() + slab.completeBefore()[link];
        }
        tally.addAll(slab.complete());
        if (added == 0) {
            firstStart = slab.start();
        }
        for (int run = 0; run < lastEnd.length; run++) {
            links.join(lastEnd[run], before + slab.start()[run], 0, 0, 0);
        }
        lastEnd = slab.end();
        for (int run = 0; run < lastEnd.length; run++) {
            lastEnd[run] += before;
        }
        linksBefore[++added] = links.count;
        labelsBefore[added] = tally.count();
    }

    /** A region that starts in a ghost is numbered there. Its place is the same, since all of that layer is links. */
    private void numberLinks() {
        int roots = 0;
        for (int slab = 1; slab <= slabs.count; slab++) {
            for (int link = linksBefore[slab - 1] + 1; link <= linksBefore[slab]; link++) {
                if (links.parent[link] == link) {
                    label[link] += ++roots;
                    tally.add(links.cells[link], links.marks[link]);
                } else {
                    label[link] = label[links.parent[link]];
                }
            }
            labelsBefore[slab] += roots;
        }
    }

    /** The number, among all links, of the first piece of this piece's tree in its slab, or 0 if that is no link. */
    int linkOf(SlabPieces slab, int number, int piece) {
        int link = slab.link[slab.pieces.parent[piece]];
        return link == 0 ? 0 : linksBefore[number] + link;
    }

    /** The label of each piece of a slab that has been found again. */
    int[] labels(SlabPieces slab, int number) {
        int[] labels = new int[slab.pieces.count + 1];
        int last = labelsBefore[number];
        for (int piece = 1; piece < labels.length; piece++) {
            int root = slab.pieces.parent[piece];
            int link = linkOf(slab, number, piece);
            labels[piece] = link != 0 ? label[link] : root == piece ? last + 1 : labels[root];
            last = Math.max(last, labels[piece]);
        }
        return labels;
    }

    public Tally tally() {
        return tally;
    }

    /** The axes that some region winds. */
    public int winds() {
        return slabs.space.asGiven(tally.winds);
    }

    /** The axes whose two walls some region joins. */
    public int spans() {
        Space space = slabs.space;
        boolean flat = space.rows == 1 && !space.wraps(Space.Y) && tally.count() > 0;
        return space.asGiven(tally.spans | (flat ? 1 << Space.Y : 0));
    }
}
