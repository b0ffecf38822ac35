/** Reads jobs from JSON files. */
@NullMarked
package io.puzzleq.files.read.json;

import org.jspecify.annotations.NullMarked;
