package io.puzzleq.ingest.status;

/** A message for a user who submits a batch or waits for one. */
public sealed interface BatchNotice {
    /** The batch is getting no time. */
    record Waiting(String reason) implements BatchNotice {}

    record MovingAgain() implements BatchNotice {}

    /** The batch is open, and has had no new job for a while. */
    record SubmitStalled(String batch, long jobs) implements BatchNotice {}

    record KafkaUnavailable(String symptom) implements BatchNotice {}

    /** The submit repeats a complete one, whose batch has been cancelled since. */
    record WasCancelled(String batch) implements BatchNotice {}
}
