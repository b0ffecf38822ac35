/** From symbols in text to a grid, for text files and JSON alike. */
@NullMarked
package io.puzzleq.jobs.cells;

import org.jspecify.annotations.NullMarked;
