/** The commands that start, set up and list the processes of a deployment. */
@NullMarked
package io.puzzleq.cli.command.deployment;

import org.jspecify.annotations.NullMarked;
