/** Splits jobs into parts, and merges the parts' results. */
@NullMarked
package io.puzzleq.files.merge;

import org.jspecify.annotations.NullMarked;
