/** Cuts jobs into parts, and puts the parts' results together. */
@NullMarked
package io.puzzleq.jobs.merge;

import org.jspecify.annotations.NullMarked;
