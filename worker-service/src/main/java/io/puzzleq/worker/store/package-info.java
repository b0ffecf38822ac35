/** What workers keep in Kafka besides results: checkpoints and copies of their positions. */
@NullMarked
package io.puzzleq.worker.store;

import org.jspecify.annotations.NullMarked;
