/** The logger for everyday events, which both services use. */
@NullMarked
package io.puzzleq.kafka.log;

import org.jspecify.annotations.NullMarked;
