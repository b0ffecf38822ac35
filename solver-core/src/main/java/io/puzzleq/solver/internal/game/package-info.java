/**
 * Lights Out under any rules: linear algebra modulo the number of states, and the search for the fewest presses.
 * {@link GameSolver} is the entry point.
 */
@NullMarked
package io.puzzleq.solver.internal.game;

import org.jspecify.annotations.NullMarked;
