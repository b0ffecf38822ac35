/** Reports the status of batches, and cancels, expires and deletes them. */
@NullMarked
package io.puzzleq.ingest.status;

import org.jspecify.annotations.NullMarked;
