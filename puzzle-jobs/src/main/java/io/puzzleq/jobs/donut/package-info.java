/** The donut planet: count the regions of a map whose edges may join. */
@NullMarked
package io.puzzleq.jobs.donut;

import org.jspecify.annotations.NullMarked;
