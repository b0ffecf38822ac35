/** The cells of a grid or a volume, their size, and the limits on both. */
@NullMarked
package io.puzzleq.jobs.cells;

import org.jspecify.annotations.NullMarked;
