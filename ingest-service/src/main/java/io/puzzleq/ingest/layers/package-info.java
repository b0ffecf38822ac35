/** Gives single layers of a job's labels, for pictures. */
@NullMarked
package io.puzzleq.ingest.layers;

import org.jspecify.annotations.NullMarked;
