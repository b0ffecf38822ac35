/** What all readers share: the text that they read, and the stream of jobs that they give. */
@NullMarked
package io.puzzleq.files.input;

import org.jspecify.annotations.NullMarked;
