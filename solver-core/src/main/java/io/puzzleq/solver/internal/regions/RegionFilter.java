package io.puzzleq.solver.internal.regions;

/**
 * Which regions are kept.
 *
 * @param axes a kept region is connected along one of these, if there are any
 * @param onlyPosition the {@linkplain SlabComponents#position position} of the one region to keep, once that is known
 */
public record RegionFilter(long minSize, int axes, boolean keepsOnlyLargest, long onlyPosition) {
    private static final long ANY_POSITION = -1;

    public static final RegionFilter ALL = new RegionFilter(0, 0, false, ANY_POSITION);

    public RegionFilter withMinSize(long cells) {
        return new RegionFilter(cells > 1 ? cells : 0, axes, keepsOnlyLargest, onlyPosition);
    }

    public RegionFilter keepingConnected(int axis) {
        return new RegionFilter(minSize, 1 << axis, false, onlyPosition);
    }

    public RegionFilter keepingLargest() {
        return new RegionFilter(minSize, 0, true, onlyPosition);
    }

    /** Only a whole pass can tell which region is the largest. */
    public RegionFilter after(RegionStatistics pass) {
        return keepsOnlyLargest ? new RegionFilter(minSize, axes, true, pass.largestPosition()) : this;
    }

    /** Converts the caller's axes. */
    RegionFilter on(Lattice lattice) {
        int own = lattice.toCallersAxes(axes);
        return own == 0
                ? this
                : new RegionFilter(
                        minSize, lattice.isFlat() && own == 1 << Lattice.Y ? 0 : own, keepsOnlyLargest, onlyPosition);
    }

    public boolean keepsAll() {
        return minSize == 0 && axes == 0 && !keepsOnlyLargest;
    }

    boolean keeps(long size, int flags, long position) {
        return size >= minSize
                && (axes == 0 || (OffsetUnionFind.connectedAxes(flags) & axes) != 0)
                && (onlyPosition == ANY_POSITION || onlyPosition == position);
    }
}
