package io.puzzleq.cli.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.files.print.CsvRows;
import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.status.BatchActivity;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.status.WaitingFor;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Prints the statuses of batches. Only the names of inputs need escaping, because a batch id can't hold special
 * characters.
 */
public final class StatusPrinter {
    private static final List<String> FIELDS =
            List.of("batch", "state", "total", "ok", "invalid", "failed", "cancelled", "submittedAt");
    private static final List<String> MORE_IN_CSV =
            List.of("unproven", "finishedAt", "jobsPerSecond", "secondsLeft", "resultsDeleted");

    private StatusPrinter() {}

    public static void print(List<BatchStatus> statuses, OutputFormat format, Terminal terminal) throws IOException {
        int idWidth =
                statuses.stream().mapToInt(status -> status.batch().length()).reduce("batch".length(), Math::max);
        String layout = "%-" + idWidth + "s  %-10s %10s %10s %8s %7s %10s  %-20s  ";
        if (format == OutputFormat.CSV) {
            terminal.println(
                    String.join(",", FIELDS) + "," + String.join(",", MORE_IN_CSV) + ",inputs,priority,waitingFor");
        } else if (format == OutputFormat.TABLE) {
            terminal.println(
                    layout.formatted(FIELDS.toArray())
                                    .replace("submittedAt", "submitted  ")
                                    .toUpperCase(Locale.ROOT) + "NOTES");
        }
        for (BatchStatus status : statuses) {
            ObjectNode json = status.toJson();
            String line = switch (format) {
                case JSONL, REGIONS -> json.toString();
                case ANSWERS -> status.state().toString();
                case CSV ->
                    String.join(",", cells(json, FIELDS)) + "," + String.join(",", cells(json, MORE_IN_CSV)) + ","
                            + CsvRows.text(String.join("; ", status.detail().inputs())) + ","
                            + status.detail().priority() + ","
                            + json.at("/waitingFor/cause").asText();
                case TABLE -> (layout.formatted(cells(json, FIELDS).toArray()) + notes(status, json)).stripTrailing();
            };
            terminal.println(terminal.outIsTerminal() || format == OutputFormat.TABLE ? UserText.escape(line) : line);
            if (format == OutputFormat.TABLE) {
                for (BatchActivity.RunningJob job : status.activity().running()) {
                    terminal.println(UserText.escape(
                            "  index " + job.index() + " on worker " + job.worker() + (job.held() ? ", held" : "")
                                    + (job.progress() == null
                                            ? ""
                                            : ": " + job.progress().describe())));
                }
            }
        }
    }

    private static List<String> cells(ObjectNode json, List<String> fields) {
        return fields.stream().map(field -> json.path(field).asText()).toList();
    }

    private static String notes(BatchStatus status, ObjectNode json) {
        BatchStatus.Detail detail = status.detail();
        StringJoiner notes = new StringJoiner(", ");
        if (detail.owner() != null) {
            notes.add("of " + detail.owner());
        }
        if (detail.priority() != Priority.NORMAL) {
            notes.add(detail.priority() + " priority");
        }
        WaitingFor waitingFor = status.activity().waitingFor();
        if (waitingFor != null) {
            notes.add("waiting: " + waitingFor.message());
        } else if (detail.finishedAt() != null) {
            notes.add("took "
                    + roughDuration(Duration.between(status.submittedAt(), detail.finishedAt())
                            .toSeconds()));
        } else {
            notes.add(json.path("jobsPerSecond").asText() + " jobs/s");
        }
        if (json.has("secondsLeft")) {
            notes.add("about " + roughDuration(json.path("secondsLeft").asLong()) + " left");
        }
        if (detail.idleSeconds() != null && detail.idleSeconds() > 0) {
            notes.add("last job " + roughDuration(detail.idleSeconds()) + " ago");
        }
        if (detail.unproven() > 0) {
            notes.add(detail.unproven() + " unproven");
        }
        if (detail.resultsDeleted()) {
            notes.add("results deleted");
        }
        if (!detail.inputs().isEmpty()) {
            notes.add("from " + String.join(", ", detail.inputs()));
        }
        return notes.toString();
    }

    private static String roughDuration(long seconds) {
        return seconds < 100
                ? Math.max(0, seconds) + " s"
                : seconds < 6000 ? Math.round(seconds / 60.0) + " min" : Math.round(seconds / 3600.0) + " h";
    }
}
