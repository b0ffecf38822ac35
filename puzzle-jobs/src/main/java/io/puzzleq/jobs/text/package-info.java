/** Helpers for bytes and strings, including the escaping of users' text. */
@NullMarked
package io.puzzleq.jobs.text;

import org.jspecify.annotations.NullMarked;
