/**
 * Connected-component labelling by runs, which are stretches of open cells in a row.
 *
 * <p>A {@link Lattice} is cut into slabs of layers that fit in a cache. Within a {@link Slab}, runs that touch are joined in a
 * union-find. The slabs' results are then merged, by {@link SlabRegionCounter} for a count, and by {@link RegionIndex} for sizes,
 * winding, labels and tables.
 */
@NullMarked
package io.puzzleq.solver.internal.regions;

import org.jspecify.annotations.NullMarked;
