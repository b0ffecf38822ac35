/** Lights Out: turn a board into its goal in the fewest presses. */
@NullMarked
package io.puzzleq.jobs.lightsout;

import org.jspecify.annotations.NullMarked;
