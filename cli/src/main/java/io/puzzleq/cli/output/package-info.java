/** What commands print, and their exit statuses. */
@NullMarked
package io.puzzleq.cli.output;

import org.jspecify.annotations.NullMarked;
