package io.puzzleq.harness;

import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A temporary folder and the processes started in it. Closing it kills them and deletes the folder. */
public final class Sandbox implements AutoCloseable {
    /** The unpacked distribution under test. */
    public static final Path DISTRIBUTION =
            Path.of(System.getProperty("puzzleq.dist", "cli/target/puzzleq")).toAbsolutePath();

    private final Path dir;
    private final List<ChildProcess> processes = new CopyOnWriteArrayList<>();
    private final Map<String, String> environment = new ConcurrentHashMap<>();
    private final AtomicInteger processCount = new AtomicInteger();

    public Sandbox() {
        try {
            dir = Files.createTempDirectory("puzzleq-sandbox-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path path(String name) {
        return dir.resolve(name);
    }

    public String write(String name, String text) throws IOException {
        return Files.writeString(path(name), text).toString();
    }

    /** Sets an environment variable for the processes that are started from now on. */
    public Sandbox env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    public static String launcher() {
        return DISTRIBUTION.resolve("bin/puzzleq").toString();
    }

    public ChildProcess puzzleq(String... arguments) throws IOException {
        return start(Stream.concat(Stream.of(launcher()), Stream.of(arguments)).toList());
    }

    /** Runs a main class on the given class path, with this sandbox's JAVA_OPTS. */
    public ChildProcess java(String classPath, String... mainAndArguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(jdkTool("java"), "-cp", classPath));
        Stream.of(environment.getOrDefault("JAVA_OPTS", "").split(" "))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        command.addAll(List.of(mainAndArguments));
        return start(command);
    }

    public static String jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    public ChildProcess start(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(dir.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("PUZZLEQ_"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        int number = processCount.incrementAndGet();
        ChildProcess process = new ChildProcess(builder, path(number + ".out"), path(number + ".err"));
        processes.add(process);
        return process;
    }

    /** Starts a worker, and waits until it has reached Kafka. */
    public ChildProcess worker(String... flags) throws IOException, InterruptedException {
        ChildProcess worker =
                puzzleq(Stream.concat(Stream.of("worker"), Stream.of(flags)).toArray(String[]::new));
        worker.awaitErr("working on");
        return worker;
    }

    /** Starts the embedded broker on this sandbox's data folder, and points later processes at it. */
    public ChildProcess broker(int port, String... flags) throws IOException, InterruptedException {
        ChildProcess broker = puzzleq(Stream.concat(
                        Stream.of("broker", "--port", Integer.toString(port), "--data-dir", "broker"), Stream.of(flags))
                .toArray(String[]::new));
        env("PUZZLEQ_BOOTSTRAP_SERVER", broker.awaitErr("ready at (\\S+),").group(1));
        return broker;
    }

    /** Returns the Kafka settings that a process started now would use. */
    public KafkaSettings settings() {
        return new KafkaSettings(
                environment.getOrDefault("PUZZLEQ_BOOTSTRAP_SERVER", ""),
                Map.of(),
                new TopicNames(environment.getOrDefault("PUZZLEQ_TOPIC_PREFIX", "puzzleq")),
                new TopicLayout(
                        Integer.parseInt(environment.getOrDefault("PUZZLEQ_PARTITIONS", "24")),
                        TopicLayout.DEFAULT.queues(),
                        null,
                        TopicLayout.RECORD_LIMIT));
    }

    /** Returns the properties for a Kafka client that uses none of puzzleq's settings. */
    public Map<String, Object> plainClient() {
        return new HashMap<>(Map.of("bootstrap.servers", settings().bootstrapServers()));
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Override
    public void close() throws IOException {
        processes.forEach(ChildProcess::close);
        if (Boolean.getBoolean("puzzleq.keep")) {
            System.out.println("Logs and data are kept in " + dir);
        } else {
            PathUtils.deleteDirectory(dir);
        }
    }
}
