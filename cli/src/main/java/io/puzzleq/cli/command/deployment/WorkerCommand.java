package io.puzzleq.cli.command.deployment;

import io.puzzleq.cli.command.BuildVersion;
import io.puzzleq.cli.command.KafkaCommand;
import io.puzzleq.cli.command.ResourceCloser;
import io.puzzleq.cli.flags.ThreadsFlag;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.worker.Worker;
import io.puzzleq.worker.metrics.MetricsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Solve jobs from Kafka, until stopped. Start as many workers as you like.",
        footer = "  puzzleq worker --threads 4 --metrics-port 9400")
public final class WorkerCommand extends KafkaCommand {
    @Mixin
    private ThreadsFlag threads = new ThreadsFlag();

    @Option(
            names = "--metrics-port",
            paramLabel = "PORT",
            description = "Serve /metrics, /healthz and /readyz on this port.")
    private @Nullable Integer metricsPort;

    @Option(
            names = "--metrics-host",
            paramLabel = "HOST",
            defaultValue = "${env:PUZZLEQ_METRICS_HOST:-127.0.0.1}",
            description = "The address to serve them on. Default: PUZZLEQ_METRICS_HOST, or 127.0.0.1.")
    private String metricsHost = "";

    @Option(
            names = "--wait-for-kafka",
            description =
                    "Wait for a Kafka that is not up yet. Once started, a worker always waits for one that goes away.")
    private boolean waitForKafka;

    public WorkerCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run(KafkaSettings settings) throws IOException, InterruptedException {
        int threadCount = threads.count();
        if (metricsPort == null) {
            warnIfGiven("--metrics-host", "without --metrics-port");
        }
        try (ResourceCloser closer = new ResourceCloser(terminal)) {
            MetricsServer metrics = metricsPort == null ? null : closer.add(serveMetrics(metricsPort));
            Worker worker = start(settings, threadCount, metrics, closer);
            terminal.report("working on " + settings.topics().jobs() + " at " + settings.bootstrapServers() + " with "
                    + threadCount + (threadCount == 1 ? " thread" : " threads") + ", as worker " + worker.id());
            Throwable failure = worker.failure().join();
            throw failure instanceof KafkaException e ? e : new IllegalStateException(failure);
        }
    }

    private MetricsServer serveMetrics(int port) throws IOException {
        require(port >= 1 && port <= 65_535, "--metrics-port is 1 to 65535");
        try {
            return new MetricsServer(new InetSocketAddress(metricsHost, port));
        } catch (SocketException e) {
            throw new IOException(
                    "can't serve metrics on " + metricsHost + ":" + port + " (" + e.getMessage() + ")", e);
        }
    }

    private Worker start(
            KafkaSettings settings, int threadCount, @Nullable MetricsServer metrics, ResourceCloser closer)
            throws InterruptedException {
        boolean reached = false;
        while (true) {
            ClusterConnection cluster = null;
            try {
                cluster = ClusterConnection.connect(settings);
                reached = true;
                Worker worker = new Worker(cluster, threadCount, BuildVersion.number(), metrics);
                closer.add(cluster);
                return closer.add(worker);
            } catch (KafkaException e) {
                if (cluster != null) {
                    cluster.close();
                }
                if (!waitForKafka && !reached || KafkaFailures.isFatal(e)) {
                    throw e;
                }
                terminal.report(KafkaFailures.describe(e, settings.bootstrapServers()) + "; waiting for it");
                Thread.sleep(1000);
            }
        }
    }
}
