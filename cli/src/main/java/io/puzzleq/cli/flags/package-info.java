/** Flags that several commands share. */
@NullMarked
package io.puzzleq.cli.flags;

import org.jspecify.annotations.NullMarked;
