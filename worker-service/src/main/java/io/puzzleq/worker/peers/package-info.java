/** Tells other workers of this one, and keeps track of them. */
@NullMarked
package io.puzzleq.worker.peers;

import org.jspecify.annotations.NullMarked;
