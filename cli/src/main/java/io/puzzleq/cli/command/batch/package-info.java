/** The commands that submit batches and read them back. */
@NullMarked
package io.puzzleq.cli.command.batch;

import org.jspecify.annotations.NullMarked;
