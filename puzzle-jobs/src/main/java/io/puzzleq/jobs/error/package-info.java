/** Why a job is invalid, and which flag or parameter would help. */
@NullMarked
package io.puzzleq.jobs.error;

import org.jspecify.annotations.NullMarked;
