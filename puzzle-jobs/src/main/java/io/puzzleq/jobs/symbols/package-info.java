/** Turns symbols such as # and O into cells, for text files and JSON alike. */
@NullMarked
package io.puzzleq.jobs.symbols;

import org.jspecify.annotations.NullMarked;
