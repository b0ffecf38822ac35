/** The names and settings of our topics, as plain values. */
@NullMarked
package io.puzzleq.kafka.topic;

import org.jspecify.annotations.NullMarked;
