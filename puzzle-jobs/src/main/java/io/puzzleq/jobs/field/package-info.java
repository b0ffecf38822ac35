/** The declarations of a job's fields, from which their JSON, flags and help follow. */
@NullMarked
package io.puzzleq.jobs.field;

import org.jspecify.annotations.NullMarked;
