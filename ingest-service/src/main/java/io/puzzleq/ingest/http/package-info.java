/** The HTTP service and its page. It calls the same {@link io.puzzleq.ingest.BatchService} as the commands. */
@NullMarked
package io.puzzleq.ingest.http;

import org.jspecify.annotations.NullMarked;
