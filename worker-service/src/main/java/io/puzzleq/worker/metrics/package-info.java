/** A worker's metrics, health probes and event log. */
@NullMarked
package io.puzzleq.worker.metrics;

import org.jspecify.annotations.NullMarked;
