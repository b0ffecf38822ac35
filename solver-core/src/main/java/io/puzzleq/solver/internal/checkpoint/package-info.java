/** Saves the state of a search, and restores it. */
@NullMarked
package io.puzzleq.solver.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
