/** The form and the rate of log lines. */
@NullMarked
package io.puzzleq.cli.log;

import org.jspecify.annotations.NullMarked;
