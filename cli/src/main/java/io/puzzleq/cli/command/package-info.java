/** What all commands share. A command is thin: it reads flags, calls a service and returns an exit status. */
@NullMarked
package io.puzzleq.cli.command;

import org.jspecify.annotations.NullMarked;
