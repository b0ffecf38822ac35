/** Talks to a cluster: creates topics, asks for offsets, and reads topics outside any consumer group. */
@NullMarked
package io.puzzleq.kafka.cluster;

import org.jspecify.annotations.NullMarked;
