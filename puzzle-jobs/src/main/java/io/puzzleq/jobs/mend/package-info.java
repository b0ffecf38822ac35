/** Turns a dead letter back into a job that a person can mend and submit, with no flags. */
@NullMarked
package io.puzzleq.jobs.mend;

import org.jspecify.annotations.NullMarked;
