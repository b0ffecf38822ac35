/** Solves jobs in this process, with no Kafka. */
@NullMarked
package io.puzzleq.files.local;

import org.jspecify.annotations.NullMarked;
