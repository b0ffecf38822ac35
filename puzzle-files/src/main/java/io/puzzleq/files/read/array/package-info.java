/** Reads jobs from NumPy arrays and images. */
@NullMarked
package io.puzzleq.files.read.array;

import org.jspecify.annotations.NullMarked;
