/** Opens files, folders and HTTP bodies, and picks the reader for each. */
@NullMarked
package io.puzzleq.files.read;

import org.jspecify.annotations.NullMarked;
