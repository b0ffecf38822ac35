/** Puts results in order, in bounded memory. */
@NullMarked
package io.puzzleq.files.order;

import org.jspecify.annotations.NullMarked;
