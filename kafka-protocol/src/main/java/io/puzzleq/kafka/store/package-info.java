/** Reads and writes the state of batches, which Kafka holds on the batch and tally topics. */
@NullMarked
package io.puzzleq.kafka.store;

import org.jspecify.annotations.NullMarked;
