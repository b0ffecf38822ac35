/** The records and headers that puzzleq stores. docs/internals/stored-formats.md describes them. */
@NullMarked
package io.puzzleq.kafka.record;

import org.jspecify.annotations.NullMarked;
