/** Shares numbered tasks between the calling thread and helper threads. */
@NullMarked
package io.puzzleq.solver.internal.parallel;

import org.jspecify.annotations.NullMarked;
