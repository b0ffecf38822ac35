/** The slow lane, which solves long jobs on a pool of threads and shares them with other workers. */
@NullMarked
package io.puzzleq.worker.slow;

import org.jspecify.annotations.NullMarked;
