/** What flags and query parameters say about an input, and the notes that reading it gives back. */
@NullMarked
package io.puzzleq.jobs.options;

import org.jspecify.annotations.NullMarked;
