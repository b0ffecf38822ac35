/** The commands that work on files and need no Kafka. */
@NullMarked
package io.puzzleq.cli.command.local;

import org.jspecify.annotations.NullMarked;
