package io.puzzleq.solver.internal.regions;

/**
 * What makes a region.
 *
 * @param corners whether cells that share only a corner are neighbours
 * @param open the value of the cells that regions are made of
 */
public record Rules(boolean wrapsHorizontally, boolean wrapsVertically, boolean corners, int open) {}
