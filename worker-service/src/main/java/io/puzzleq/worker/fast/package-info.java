/** The fast lane, which solves quick jobs in order and forwards the others. */
@NullMarked
package io.puzzleq.worker.fast;

import org.jspecify.annotations.NullMarked;
