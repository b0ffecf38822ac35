/**
 * Solvers for bit-packed cells: {@link io.puzzleq.solver.RegionCounter} and {@link io.puzzleq.solver.LightsOutSolver}
 * for a grid, and {@link io.puzzleq.solver.RegionFinder} for a volume. Every type here is safe to share between
 * threads. Layers, rows and columns count from 0.
 */
@NullMarked
package io.puzzleq.solver;

import org.jspecify.annotations.NullMarked;
