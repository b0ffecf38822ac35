/** Solves jobs in two lanes. docs/internals/transactions.md explains the guarantee that this package keeps. */
@NullMarked
package io.puzzleq.worker;

import org.jspecify.annotations.NullMarked;
