/** Jobs whose boards are random, and made by whoever solves them. */
@NullMarked
package io.puzzleq.jobs.sample;

import org.jspecify.annotations.NullMarked;
