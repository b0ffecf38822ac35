/** Configures Kafka's clients, and classifies their failures. */
@NullMarked
package io.puzzleq.kafka.client;

import org.jspecify.annotations.NullMarked;
