package io.puzzleq.ingest.status;

/** Something that whoever waits for a batch should know. */
public sealed interface BatchNotice {
    record NoWorker() implements BatchNotice {}

    /** The batch is open, and has had no new job for a while. */
    record SubmitStalled(String batch, long jobs) implements BatchNotice {}

    record KafkaUnavailable(String symptom) implements BatchNotice {}

    /** The submit only repeats one of a batch that has been cancelled since. */
    record WasCancelled(String batch) implements BatchNotice {}
}
