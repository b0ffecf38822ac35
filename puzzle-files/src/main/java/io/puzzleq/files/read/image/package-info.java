/** Reads images as arrays. */
@NullMarked
package io.puzzleq.files.read.image;

import org.jspecify.annotations.NullMarked;
