package io.puzzleq.ingest;

/** Something that whoever waits for a batch should know. */
public sealed interface Notice {
    record NoWorker() implements Notice {}

    /** The batch is open, and has had no new job for a while. */
    record SubmitStalled(String batch, long jobs) implements Notice {}

    record KafkaAway(String symptom) implements Notice {}

    /** The submit only repeats one of a batch that has been cancelled since. */
    record WasCancelled(String batch) implements Notice {}
}
