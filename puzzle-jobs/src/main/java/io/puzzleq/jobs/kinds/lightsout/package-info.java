/** Lights Out: turn a board into its goal in the fewest presses. */
@NullMarked
package io.puzzleq.jobs.kinds.lightsout;

import org.jspecify.annotations.NullMarked;
