/** The reading options that flags and query parameters set, and the notes that reading gives back. */
@NullMarked
package io.puzzleq.jobs.options;

import org.jspecify.annotations.NullMarked;
