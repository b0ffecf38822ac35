/** Reads arrays of numbers, and turns their values into cells. */
@NullMarked
package io.puzzleq.files.read.array;

import org.jspecify.annotations.NullMarked;
