/** The kinds that count regions: the donut planet, and the same question in three dimensions. */
@NullMarked
package io.puzzleq.jobs.kinds.regions;

import org.jspecify.annotations.NullMarked;
