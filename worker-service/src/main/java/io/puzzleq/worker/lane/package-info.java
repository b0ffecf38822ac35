/** What both lanes share: the consumer loop, its transactions, and the recovery from failures. */
@NullMarked
package io.puzzleq.worker.lane;

import org.jspecify.annotations.NullMarked;
