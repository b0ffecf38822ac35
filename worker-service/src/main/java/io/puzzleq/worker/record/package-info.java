/** The records that a worker reads and writes, and what it stores in headers and commits. */
@NullMarked
package io.puzzleq.worker.record;

import org.jspecify.annotations.NullMarked;
