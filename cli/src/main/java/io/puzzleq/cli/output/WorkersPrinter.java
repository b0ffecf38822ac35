package io.puzzleq.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.files.print.CsvRows;
import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the live workers. Every field is escaped, because anyone who can write to Kafka can forge an announcement. */
public final class WorkersPrinter {
    public static final String NONE_IS_RUNNING = "no worker is running; start one with: puzzleq worker";

    private static final List<String> CSV_FIELDS = List.of(
            "id",
            "host",
            "version",
            "threads",
            "busy",
            "free",
            "heapUsedBytes",
            "heapMaxBytes",
            "jobsPerSecond",
            "partitions",
            "waiting");

    private WorkersPrinter() {}

    public static void print(List<WorkerAnnouncement> workers, OutputFormat format, Terminal terminal)
            throws IOException {
        List<String> lines = switch (format) {
            case JSONL, REGIONS ->
                workers.stream().map(worker -> worker.toJson().toString()).toList();
            case ANSWERS ->
                workers.stream().map(worker -> worker.profile().id()).toList();
            case CSV ->
                headed(
                        String.join(",", CSV_FIELDS) + ",running",
                        workers.stream().map(WorkersPrinter::csv));
            case TABLE -> table(workers);
        };
        for (String line : lines) {
            terminal.println(UserText.escape(line));
        }
    }

    private static List<String> headed(String heading, Stream<String> rows) {
        return Stream.concat(Stream.of(heading), rows).toList();
    }

    private static String csv(WorkerAnnouncement worker) {
        JsonNode json = worker.toJson();
        String running = worker.running().stream().map(WorkersPrinter::describe).collect(Collectors.joining("; "));
        return Stream.concat(CSV_FIELDS.stream().map(field -> json.path(field).asText()), Stream.of(running))
                .map(CsvRows::text)
                .collect(Collectors.joining(","));
    }

    private static List<String> table(List<WorkerAnnouncement> workers) {
        int hostWidth = workers.stream()
                .mapToInt(worker -> worker.profile().host().length())
                .reduce("HOST".length(), Math::max);
        String layout = "%-8s  %-" + hostWidth + "s  %-8s %5s %5s %14s %10s %11s";
        return headed(
                layout.formatted("WORKER", "HOST", "VERSION", "BUSY", "FREE", "HEAP MIB", "JOBS/S", "PARTITIONS"),
                workers.stream()
                        .flatMap(worker -> Stream.concat(
                                Stream.of(row(layout, worker)),
                                worker.running().stream().map(job -> "  " + describe(job)))));
    }

    private static String row(String layout, WorkerAnnouncement worker) {
        WorkerAnnouncement.Profile profile = worker.profile();
        return layout.formatted(
                profile.id(),
                profile.host(),
                profile.version(),
                worker.busy(),
                worker.freeThreads(),
                (worker.heapUsedBytes() >> 20) + " of " + (profile.heapMaxBytes() >> 20),
                String.format(Locale.ROOT, worker.jobsPerSecond() < 100 ? "%.1f" : "%,.0f", worker.jobsPerSecond()),
                worker.partitions());
    }

    private static String describe(WorkerAnnouncement.RunningJob job) {
        return (job.batch() == null ? "a job of no batch" : "batch " + job.batch() + " index " + job.index())
                + ", for " + job.ageMs() / 1000 + " s"
                + (job.progress() == null ? "" : ": " + job.progress().describe())
                + (job.held() ? ", held for another priority" : "")
                + (job.waitingForMemory() ? ", waiting for memory" : "");
    }
}
