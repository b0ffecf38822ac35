package io.puzzleq.cli.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.jobs.solve.Threads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.jspecify.annotations.Nullable;

/** A single-node Kafka on loopback. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final FileChannel lock;
    private final KafkaRaftServer server;
    private final int port;

    /**
     * With port 0 it takes a free one.
     *
     * @param advertised the address that clients are told to use, or null for its own
     * @param flushes whether each write reaches the disk before it is acknowledged, so that a power cut loses none
     */
    public EmbeddedBroker(Path dataDir, int wantedPort, @Nullable String advertised, boolean flushes)
            throws IOException {
        // Kafka needs this a moment later, and it takes a tenth of a second that another core can spend.
        Threads.named("puzzleq-preload")
                .newThread(ManagementFactory::getPlatformMBeanServer)
                .start();
        Path logs = dataDir.toAbsolutePath().resolve("kafka");
        if (logs.toString().contains(",")) {
            throw new IOException("Kafka can't keep its data in a path with a comma: " + dataDir);
        }
        int controllerPort;
        // Kafka halts the JVM, with no clear word, if it finds a port or its folder taken.
        try (ServerSocket clients = bind(wantedPort);
                ServerSocket controller = bind(0)) {
            port = clients.getLocalPort();
            controllerPort = controller.getLocalPort();
        }
        Files.createDirectories(logs);
        lock = FileChannel.open(dataDir.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new IOException("another broker is using " + dataDir);
        }
        Properties settings = settings(logs, port, controllerPort);
        if (flushes) {
            // This holds for every log, so for offsets and transactions too.
            settings.put("log.flush.interval.messages", "1");
        }
        if (advertised != null) {
            advertise(settings, advertised);
        }
        if (Files.exists(logs.resolve("meta.properties"))) {
            StaleRegistrationWorkaround.remove(settings, HOST + ":" + controllerPort);
        } else {
            format(dataDir, settings);
        }
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
        server.startup();
    }

    private static ServerSocket bind(int port) throws IOException {
        try {
            return new ServerSocket(port, 1, InetAddress.getByName(HOST));
        } catch (BindException e) {
            throw new IOException(
                    "can't listen on port " + port + " (" + e.getMessage() + "); choose another with --port", e);
        }
    }

    private static Properties settings(Path logs, int port, int controllerPort) {
        Properties settings = new Properties();
        settings.put("node.id", "1");
        settings.put("process.roles", "broker,controller");
        settings.put("log.dirs", logs.toString());
        settings.put("listeners", "PLAINTEXT://" + HOST + ":" + port + ",CONTROLLER://" + HOST + ":" + controllerPort);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", "1@" + HOST + ":" + controllerPort);
        settings.put("auto.create.topics.enable", "false");
        for (String one : List.of(
                "offsets.topic.num.partitions",
                "offsets.topic.replication.factor",
                "transaction.state.log.num.partitions",
                "transaction.state.log.replication.factor",
                "transaction.state.log.min.isr",
                "share.coordinator.state.topic.num.partitions",
                "share.coordinator.state.topic.replication.factor",
                "share.coordinator.state.topic.min.isr")) {
            settings.put(one, "1");
        }
        // A killed worker's transaction hides later results until the next sweep after its timeout.
        settings.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");
        settings.put("group.initial.rebalance.delay.ms", "0");

        // The broker's session must never expire, even after a laptop's sleep. StaleRegistrationWorkaround says why.
        settings.put("broker.session.timeout.ms", Integer.toString(Integer.MAX_VALUE));
        settings.put("controlled.shutdown.enable", "false"); // There is no other broker to hand over to.
        // An idle controller would otherwise write and flush an empty record twice a second.
        settings.put("metadata.max.idle.interval.ms", "0");
        settings.put("log.cleaner.dedupe.buffer.size", Integer.toString(8 << 20));
        settings.put("socket.send.buffer.bytes", "-1");
        settings.put("socket.receive.buffer.bytes", "-1");
        settings.put("metric.reporters", "");
        return settings;
    }

    /**
     * The broker connects to itself to end transactions. It gets a listener for that, so that it doesn't depend on the
     * advertised address.
     */
    private static void advertise(Properties settings, String address) throws IOException {
        try (ServerSocket free = bind(0)) {
            String inner = ",INNER://" + HOST + ":" + free.getLocalPort();
            settings.put("listeners", settings.get("listeners") + inner);
            settings.put("advertised.listeners", "PLAINTEXT://" + address + inner);
        }
        settings.put("inter.broker.listener.name", "INNER");
        settings.put("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,INNER:PLAINTEXT");
    }

    private static void format(Path dataDir, Properties settings) throws IOException {
        Path file = dataDir.resolve("format.properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        String[] arguments = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config", file.toString()};
        int status = StorageTool.execute(arguments, new PrintStream(said, true, UTF_8));
        Files.delete(file);
        if (status != 0) {
            throw new IOException("can't format " + dataDir + ": " + said.toString(UTF_8));
        }
    }

    public String bootstrapServers() {
        return HOST + ":" + port;
    }

    @Override
    public void close() throws IOException {
        server.shutdown();
        server.awaitShutdown();
        lock.close();
    }
}
