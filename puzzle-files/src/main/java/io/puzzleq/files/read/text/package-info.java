/** Reads jobs from text: online judges' formats, spreadsheets and printed arrays. */
@NullMarked
package io.puzzleq.files.read.text;

import org.jspecify.annotations.NullMarked;
