package io.puzzleq.cli.command.deployment;

import io.puzzleq.cli.broker.EmbeddedBroker;
import io.puzzleq.cli.command.BaseCommand;
import io.puzzleq.cli.command.BuildVersion;
import io.puzzleq.cli.command.ResourceCloser;
import io.puzzleq.cli.flags.HttpFlags;
import io.puzzleq.cli.flags.InputFlags;
import io.puzzleq.cli.flags.ResultFlags;
import io.puzzleq.cli.flags.ThreadsFlag;
import io.puzzleq.cli.output.ProgressReporter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.SubmitAndWait;
import io.puzzleq.ingest.http.HttpSettings;
import io.puzzleq.ingest.http.IngestServer;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import io.puzzleq.worker.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Run the whole pipeline in one process, on a temporary Kafka broker, and print results in input order.",
        footer = "  puzzleq run examples/jobs.jsonl")
public final class RunCommand extends BaseCommand {
    @Mixin
    private InputFlags input = new InputFlags();

    @Mixin
    private ResultFlags output = new ResultFlags();

    @Mixin
    private ThreadsFlag threads = new ThreadsFlag();

    @Option(
            names = "--serve",
            order = 29,
            description = "Also serve the HTTP API and its page, until stopped. Any FILE is solved first.")
    private boolean serve;

    @Mixin
    private HttpFlags http = new HttpFlags();

    public RunCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public List<Parameter> parameters() {
        return ReadOptions.PARAMETERS;
    }

    @Override
    public int run() throws IOException, InterruptedException {
        int lanes = threads.count();
        if (!serve) {
            warnOfIgnoredFlags(http, "--serve");
        }
        return run(lanes, serve ? http.settings() : null);
    }

    @Override
    public String describeKafkaFailure(Throwable failure) {
        return "the embedded broker failed: " + KafkaFailures.rootCause(failure);
    }

    private int run(int lanes, @Nullable HttpSettings service) throws IOException, InterruptedException {
        try (InputFiles jobs = input.open(terminal, readOptions(terminal));
                ResourceCloser cleanup = new ResourceCloser(terminal)) {
            Path dataDir = Files.createTempDirectory("puzzleq-run-");
            cleanup.add(() -> PathUtils.deleteDirectory(dataDir));
            EmbeddedBroker broker = cleanup.open(() -> new EmbeddedBroker(dataDir, 0, null));
            // No other worker will join, and each partition adds to the time to start.
            TopicLayout layout =
                    new TopicLayout(lanes, serve ? TopicLayout.DEFAULT.queues() : 1, null, TopicLayout.RECORD_LIMIT);
            KafkaSettings settings = new KafkaSettings(broker.bootstrapServers(), Map.of(), TopicNames.DEFAULT, layout);
            ClusterConnection cluster = cleanup.open(() -> ClusterConnection.connect(settings));
            Worker worker = cleanup.open(() -> new Worker(cluster, lanes, BuildVersion.number(), null));
            if (service == null) {
                return solve(jobs, cluster, worker, cleanup);
            }
            terminal.report("serving at "
                    + cleanup.open(() -> new IngestServer(settings, service)).url()
                    + "; Ctrl-C stops it and deletes its batches");
            if (input.namesFiles()) {
                solve(jobs, cluster, worker, cleanup);
            }
            throw new KafkaException(worker.failure().join());
        }
    }

    private int solve(InputFiles jobs, ClusterConnection cluster, Worker worker, ResourceCloser cleanup)
            throws IOException, InterruptedException {
        try (BatchService batches = new BatchService(cluster);
                ProgressReporter progress = cleanup.add(new ProgressReporter(terminal, "solving"))) {
            SubmitAndWait trip = new SubmitAndWait(batches, BatchService.newId());
            worker.failure().thenAccept(trip::abort);
            ResultPrinter printer = output.printer(progress.terminal);
            // Advice about workers and resuming is for clusters, so only the counts are passed on.
            BatchListener counts = new BatchListener() {
                @Override
                public void received(long results, long total, boolean totalIsKnown) {
                    progress.received(results, total, totalIsKnown);
                }
            };
            return progress.finish(printer, trip.run(jobs, printer, counts));
        }
    }
}
