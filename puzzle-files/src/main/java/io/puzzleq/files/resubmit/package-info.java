/** Prints stored jobs and dead letters so that they can be edited and submitted again. */
@NullMarked
package io.puzzleq.files.resubmit;

import org.jspecify.annotations.NullMarked;
