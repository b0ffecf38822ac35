/** The clock that both services hand to the classes that decide by it. */
@NullMarked
package io.puzzleq.kafka.time;

import org.jspecify.annotations.NullMarked;
