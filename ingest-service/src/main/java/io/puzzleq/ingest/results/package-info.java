/** Reads a batch's results, jobs and dead letters back, in input order. */
@NullMarked
package io.puzzleq.ingest.results;

import org.jspecify.annotations.NullMarked;
