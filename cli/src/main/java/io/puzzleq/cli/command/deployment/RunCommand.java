package io.puzzleq.cli.command.deployment;

import io.puzzleq.cli.broker.TemporaryBroker;
import io.puzzleq.cli.command.BuildVersion;
import io.puzzleq.cli.command.ResourceCloser;
import io.puzzleq.cli.command.SolvingCommand;
import io.puzzleq.cli.flags.FlagSyntax;
import io.puzzleq.cli.flags.HttpFlags;
import io.puzzleq.cli.output.ProgressReporter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.SubmitAndWait;
import io.puzzleq.ingest.http.HttpSettings;
import io.puzzleq.ingest.http.IngestServer;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.submit.SubmitOptions;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import io.puzzleq.worker.Worker;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Run the whole pipeline in one process, on a temporary Kafka broker, and print results in input order.",
        footer = "  puzzleq run examples/jobs.jsonl")
public final class RunCommand extends SolvingCommand {
    /** Past this many, deleting the topics makes the broker stop sooner. */
    private static final long MANY_RESULTS = 100_000;

    @Option(
            names = "--serve",
            order = 29,
            description = "Also serve the HTTP API and its page, until stopped. Any FILE is solved first.")
    private boolean serve;

    @Mixin
    private HttpFlags http = new HttpFlags();

    private volatile boolean printedMany;

    public RunCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    protected int solve() throws IOException, InterruptedException {
        int threadCount = threads.count();
        if (!serve) {
            warnOfIgnoredFlags(http, "without --serve");
        } else if (!input.namesFiles()) {
            warnOfIgnoredFlags(output, "without a FILE");
            parameters().forEach(parameter -> warnIfGiven(FlagSyntax.name(parameter.name()), "without a FILE"));
        }
        return runPipeline(threadCount, serve ? http.settings(terminal) : null);
    }

    @Override
    public String describeKafkaFailure(Throwable failure) {
        return "the embedded broker failed: " + KafkaFailures.rootCause(failure);
    }

    private int runPipeline(int threadCount, @Nullable HttpSettings service) throws IOException, InterruptedException {
        try (InputFiles jobs = input.open(terminal, readOptions(terminal));
                ResourceCloser closer = new ResourceCloser(terminal)) {
            jobs.readAhead();
            TemporaryBroker broker = closer.open(TemporaryBroker::new);
            closer.add(() -> {
                if (printedMany) {
                    broker.deleteTopics();
                }
            });
            // No other worker will join, and each partition adds to the time to start.
            TopicLayout layout = new TopicLayout(
                    threadCount, serve ? TopicLayout.DEFAULT.queues() : 1, null, TopicLayout.RECORD_LIMIT);
            KafkaSettings settings = new KafkaSettings(broker.bootstrapServers(), Map.of(), TopicNames.DEFAULT, layout);
            ClusterConnection cluster = closer.open(() -> ClusterConnection.connect(settings));
            Worker worker = closer.open(() -> new Worker(cluster, threadCount, BuildVersion.number(), null));
            if (service == null) {
                return submitAndPrint(jobs, cluster, worker, closer);
            }
            terminal.report("serving at "
                    + closer.open(() -> new IngestServer(settings, service)).url()
                    + "; Ctrl-C stops it and deletes its batches");
            if (input.namesFiles()) {
                submitAndPrint(jobs, cluster, worker, closer);
            }
            throw new KafkaException(worker.failure().join());
        }
    }

    private int submitAndPrint(InputFiles jobs, ClusterConnection cluster, Worker worker, ResourceCloser closer)
            throws IOException, InterruptedException {
        try (BatchService batches = new BatchService(cluster);
                ProgressReporter progress = closer.add(new ProgressReporter(terminal, "solving"))) {
            SubmitAndWait submit = new SubmitAndWait(batches, BatchService.newId());
            worker.failure().thenAccept(submit::abort);
            ResultPrinter printer = output.printer(progress.terminal);
            // Only the counts are passed on, because advice about starting workers and resuming is for real
            // deployments.
            BatchListener counts = new BatchListener() {
                @Override
                public void received(long results, long total, boolean totalIsKnown) {
                    printedMany = results > MANY_RESULTS;
                    progress.received(results, total, totalIsKnown);
                }
            };
            return progress.finish(printer, submit.print(jobs, jobs.names(), SubmitOptions.NONE, printer, counts));
        }
    }
}
