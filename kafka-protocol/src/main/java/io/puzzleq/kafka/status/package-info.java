/** A batch's status, and the rules for its expiry and deletion. It is all plain state, with no calls to Kafka and no clock. */
@NullMarked
package io.puzzleq.kafka.status;

import org.jspecify.annotations.NullMarked;
