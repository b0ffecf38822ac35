/** Jobs and results as values, and the interfaces that a kind of puzzle implements. */
@NullMarked
package io.puzzleq.jobs.model;

import org.jspecify.annotations.NullMarked;
