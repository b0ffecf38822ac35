/** The donut's question in three dimensions. */
@NullMarked
package io.puzzleq.jobs.volume;

import org.jspecify.annotations.NullMarked;
