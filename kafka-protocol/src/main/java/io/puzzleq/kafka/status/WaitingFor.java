package io.puzzleq.kafka.status;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/**
 * Why a batch is getting no time.
 *
 * @param batches those that are ahead of it
 */
public record WaitingFor(
        Cause cause,
        String message,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> batches) {
    public enum Cause {
        NO_WORKER,
        OTHER_BATCHES,
        MEMORY,
        SUBMIT,
        REBALANCE;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static WaitingFor noWorker() {
        return new WaitingFor(Cause.NO_WORKER, "no worker is running; start one with: puzzleq worker", List.of());
    }

    static WaitingFor memory() {
        return new WaitingFor(
                Cause.MEMORY,
                "no worker has the memory free for its next job; it starts when other searches end",
                List.of());
    }

    static WaitingFor submit() {
        return new WaitingFor(Cause.SUBMIT, "its submit has not finished, and has sent no new job lately", List.of());
    }

    static WaitingFor rebalance() {
        return new WaitingFor(
                Cause.REBALANCE,
                "no worker has taken its jobs up yet, as happens while workers join or leave",
                List.of());
    }

    /** @param batches may be empty, if the jobs that are ahead belong to no batch that can be named */
    public static WaitingFor otherBatches(List<String> batches) {
        String message = switch (batches.size()) {
            case 0 -> "other jobs are ahead";
            case 1 -> "batch " + batches.get(0) + " is ahead";
            default -> "the batches " + String.join(", ", batches) + " are ahead";
        };
        return new WaitingFor(Cause.OTHER_BATCHES, message, batches);
    }
}
