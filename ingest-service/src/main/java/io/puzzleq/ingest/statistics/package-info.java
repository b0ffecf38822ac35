/** Sums up a batch's results. */
@NullMarked
package io.puzzleq.ingest.statistics;

import org.jspecify.annotations.NullMarked;
