/** Benchmarks, each with its rivals. docs/reference/benchmarks.md has the commands and the figures. */
@NullMarked
package io.puzzleq.bench;

import org.jspecify.annotations.NullMarked;
