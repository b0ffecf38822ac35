package io.puzzleq.bench.pipeline;

import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.submit.SubmitOptions;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.topic.Deployment;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/** Runs one scenario's broker, and offers the steps that the scenarios share. */
final class BenchmarkCluster implements AutoCloseable {
    private static final int RUNS = Integer.getInteger("runs", 3);

    final Sandbox sandbox = new Sandbox();
    final ChildProcess broker;
    final ClusterConnection connection;
    final BatchService batches;

    interface Measurement {
        double run() throws Exception;
    }

    BenchmarkCluster(int partitions) throws IOException, InterruptedException {
        broker = sandbox.env("PUZZLEQ_PARTITIONS", Integer.toString(partitions)).broker(0);
        connection = ClusterConnection.connect(sandbox.settings());
        batches = new BatchService(connection);
    }

    /** Takes the measurements in turn, {@code -Druns} times over, and prints and returns the median of each. */
    static double[] measureMedians(String unit, List<Map.Entry<String, Measurement>> measurements) throws Exception {
        double[][] values = new double[measurements.size()][RUNS];
        for (int run = 0; run < RUNS; run++) {
            for (int i = 0; i < measurements.size(); i++) {
                values[i][run] = measurements.get(i).getValue().run();
            }
        }
        double[] measureMedians = new double[measurements.size()];
        for (int i = 0; i < measurements.size(); i++) {
            Arrays.sort(values[i]);
            measureMedians[i] = values[i][RUNS / 2];
            System.out.printf(
                    Locale.ROOT,
                    "%s: %,.1f %s (%,.1f to %,.1f)%n",
                    measurements.get(i).getKey(),
                    measureMedians[i],
                    unit,
                    values[i][0],
                    values[i][RUNS - 1]);
        }
        return measureMedians;
    }

    static void printRatio(String name, double value) {
        System.out.printf(Locale.ROOT, "%s: %.2fx%n", name, value);
    }

    static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    /** Runs the generate command, and returns the path of its output. */
    String generate(String flags) throws IOException, InterruptedException {
        return sandbox.puzzleq(("generate " + flags).split(" "))
                .expect(0)
                .outFile()
                .toString();
    }

    String generateSmallJobs(int count) throws IOException, InterruptedException {
        return generate("--kind lights-out --size 10x10 --count " + count);
    }

    /** Returns a job for the all-on 159x159 board, whose search always runs until its time limit. */
    static String slowJob(int timeLimitMs) {
        return allOnJob(159, timeLimitMs);
    }

    static String allOnJob(int side, int timeLimitMs) {
        return "{\"kind\":\"lights-out\",\"timeLimitMs\":" + timeLimitMs + ",\"grid\":\""
                + ("1".repeat(side) + "|").repeat(side) + "\"}\n";
    }

    /** Submits from this process, so that no JVM has to start beside the one that is measured. */
    String submit(String file) throws IOException, InterruptedException {
        return submit(file, Priority.NORMAL);
    }

    String submit(String file, Priority priority) throws IOException, InterruptedException {
        String batch = BatchService.newId();
        try (InputFiles jobs = new InputFiles(List.of(file), InputStream.nullInputStream(), ReadOptions.NONE)) {
            batches.submit(batch, jobs, jobs.names(), SubmitOptions.of(priority), BatchListener.NONE);
        }
        return batch;
    }

    /** Returns the seconds from the start of a submit until its last result has been read. */
    double timeBatch(String file) throws IOException, InterruptedException {
        return timeBatch(file, Priority.NORMAL);
    }

    double timeBatch(String file, Priority priority) throws IOException, InterruptedException {
        long start = System.nanoTime();
        String batch = submit(file, priority);
        ResultPrinter printer =
                new ResultPrinter(OutputFormat.JSONL, OutputStream.nullOutputStream(), false, problem -> {});
        batches.results(batch).copyTo(printer, true, false, BatchListener.NONE);
        double seconds = secondsSince(start);
        awaitOk(batch);
        return seconds;
    }

    BatchStatus awaitEnd(String batch) throws InterruptedException {
        BatchStatus status = batches.status(batch);
        for (; !status.state().isFinal(); status = batches.status(batch)) {
            Thread.sleep(250);
        }
        return status;
    }

    void awaitOk(String batch) throws InterruptedException {
        BatchStatus status = awaitEnd(batch);
        if (status.ok() != status.total()) {
            throw new IllegalStateException("not every job is ok: " + status);
        }
    }

    /** Waits until all partitions are assigned to exactly this many workers, and have stayed so for three checks. */
    void awaitWorkers(int count) throws InterruptedException {
        Deployment deployment = connection.deployment();
        int partitions =
                deployment.jobTopics().stream().mapToInt(deployment::partitions).sum();
        for (int stableChecks = 0; stableChecks < 3; Thread.sleep(1000)) {
            List<WorkerAnnouncement> workers = batches.workers();
            boolean allAssigned = workers.stream()
                                    .filter(worker -> worker.partitions() > 0)
                                    .count()
                            == count
                    && workers.stream().mapToInt(WorkerAnnouncement::partitions).sum() == partitions;
            stableChecks = allAssigned ? stableChecks + 1 : 0;
        }
    }

    /** Turns the broker's flush before each acknowledgement on or off. */
    void setFlushes(boolean flushes) throws InterruptedException, ExecutionException {
        ConfigEntry interval =
                new ConfigEntry("log.flush.interval.messages", Long.toString(flushes ? 1 : Long.MAX_VALUE));
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            admin.incrementalAlterConfigs(Map.of(
                            new ConfigResource(ConfigResource.Type.BROKER, ""),
                            List.of(new AlterConfigOp(interval, AlterConfigOp.OpType.SET))))
                    .all()
                    .get();
        }
    }

    /** Deletes a topic's records, so that they don't compete with later measurements for the page cache. */
    void truncate(String topic) throws InterruptedException, ExecutionException {
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            List<Long> ends = connection.endOffsets(topic);
            admin.deleteRecords(IntStream.range(0, ends.size())
                            .boxed()
                            .collect(Collectors.toMap(
                                    p -> new TopicPartition(topic, p), p -> RecordsToDelete.beforeOffset(ends.get(p)))))
                    .all()
                    .get();
        }
    }

    @Override
    public void close() throws IOException {
        batches.close();
        connection.close();
        sandbox.close();
    }
}
