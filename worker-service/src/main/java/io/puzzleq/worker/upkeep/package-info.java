/** What workers do for the deployment besides solving: clearing old records, and telling autoscalers the backlog. */
@NullMarked
package io.puzzleq.worker.upkeep;

import org.jspecify.annotations.NullMarked;
