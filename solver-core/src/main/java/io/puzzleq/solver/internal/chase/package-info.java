/**
 * Light chasing and its algebra over GF(2), which give one solution of a Lights Out board, or a witness that it has none.
 * {@link BoardAlgebra} is the entry point.
 */
@NullMarked
package io.puzzleq.solver.internal.chase;

import org.jspecify.annotations.NullMarked;
