/** Prints results in the forms that users ask for. */
@NullMarked
package io.puzzleq.files.print;

import org.jspecify.annotations.NullMarked;
