/** Publishes a batch's jobs, and resumes a submit that broke off. */
@NullMarked
package io.puzzleq.ingest.submit;

import org.jspecify.annotations.NullMarked;
