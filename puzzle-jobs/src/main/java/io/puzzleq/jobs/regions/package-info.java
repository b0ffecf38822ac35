/** What the kinds that count regions have in common, in two dimensions or three. */
@NullMarked
package io.puzzleq.jobs.regions;

import org.jspecify.annotations.NullMarked;
