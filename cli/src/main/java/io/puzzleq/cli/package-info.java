/** The entry point, which picks a command and runs it. */
@NullMarked
package io.puzzleq.cli;

import org.jspecify.annotations.NullMarked;
