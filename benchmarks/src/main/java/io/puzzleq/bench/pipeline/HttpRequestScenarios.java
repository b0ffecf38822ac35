package io.puzzleq.bench.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.status.BatchListQuery;
import io.puzzleq.kafka.cluster.TopicReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Times short requests to the HTTP service, which runs in a 256 MiB heap. */
final class HttpRequestScenarios {
    private static final int CALLERS = 16;
    private static final int PARTITIONS = 24;

    private HttpRequestScenarios() {}

    private static ChildProcess startService(BenchmarkCluster cluster) throws IOException {
        return cluster.sandbox.env("JAVA_OPTS", "-Xmx256m").puzzleq("ingest", "--port", "0");
    }

    private static String urlOf(ChildProcess service) throws InterruptedException {
        return service.awaitErr("serving at (\\S+)\n").group(1);
    }

    /** HttpURLConnection keeps connections alive, so most requests reuse one. */
    private static String request(String url, byte @Nullable [] body) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(url).toURL().openConnection();
        if (body != null) {
            connection.setDoOutput(true);
            connection.getOutputStream().write(body);
        }
        try (InputStream reply = connection.getInputStream()) {
            return new String(reply.readAllBytes(), UTF_8);
        }
    }

    static void solveRequests(BenchmarkCluster cluster) throws Exception {
        System.setProperty("http.maxConnections", Integer.toString(CALLERS));
        String url = urlOf(startService(cluster)) + "/v1/solve";
        List<String> jobs = Files.readAllLines(Path.of(cluster.generateSmallJobs(1000)));
        measureLoad(url, jobs, "cold");
        measureLoad(url, jobs, "warm");
        ExecutorService searchCaller = Executors.newSingleThreadExecutor();
        Future<?> searches = searchCaller.submit(() -> {
            while (!searchCaller.isShutdown()) {
                request(url, BenchmarkCluster.slowJob(2000).getBytes(UTF_8));
            }
            return null;
        });
        measureLoad(url, jobs, "beside a caller of 2 s searches");
        searchCaller.shutdown();
        searches.get();
    }

    private static void measureLoad(String url, List<String> jobs, String name) throws Exception {
        int seconds = 15;
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        Callable<long[]> caller = () -> {
            LongStream.Builder times = LongStream.builder();
            for (int i = 0; System.nanoTime() < end; i++) {
                long startService = System.nanoTime();
                if (!request(url, jobs.get(i % jobs.size()).getBytes(UTF_8)).contains("\"optimal\":true")) {
                    throw new IllegalStateException("no answer");
                }
                times.add(System.nanoTime() - startService);
            }
            return times.build().toArray();
        };
        ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
        LongStream.Builder all = LongStream.builder();
        for (Future<long[]> times : callers.invokeAll(Collections.nCopies(CALLERS, caller))) {
            LongStream.of(times.get()).forEach(all);
        }
        callers.shutdown();
        long[] nanos = all.build().sorted().toArray();
        System.out.printf(
                Locale.ROOT,
                "%s: %,d requests/s, p99 %.1f ms%n",
                name,
                nanos.length / seconds,
                nanos[(int) (0.99 * nanos.length)] / 1e6);
    }

    static void resultPages(BenchmarkCluster cluster) throws Exception {
        cluster.sandbox.worker("--threads", "1");
        String batch = cluster.submit(cluster.generate("--kind lights-out --size 4x4 --count 1000000"));
        cluster.awaitOk(batch);
        String url = urlOf(startService(cluster)) + "/v1/batches/" + batch + "/results?limit=100";
        timeRequests("the first page", 1, () -> url, 100);
        Random random = new Random(1);
        timeRequests("a page from anywhere", 50, () -> url + "&from=" + random.nextInt(999_900), 100);
        timeRequests(
                "a page of the unsolvable", 50, () -> url + "&only=unsolvable&from=" + random.nextInt(990_000), 100);
        timeRequests("one id", 50, () -> url + "&id=" + random.nextInt(1_000_000), 1);
    }

    /** Prints the median and the longest time, and returns the median in milliseconds. */
    private static double timeRequests(String name, int calls, Supplier<String> url, int lines) throws IOException {
        double[] millis = new double[calls];
        for (int i = 0; i < calls; i++) {
            long startService = System.nanoTime();
            if (request(url.get(), null).lines().count() != lines) {
                throw new IllegalStateException(name + " doesn't have " + lines + " lines");
            }
            millis[i] = 1000 * BenchmarkCluster.secondsSince(startService);
        }
        Arrays.sort(millis);
        System.out.printf(Locale.ROOT, "%s: %,.1f ms, at most %,.1f%n", name, millis[calls / 2], millis[calls - 1]);
        return millis[calls / 2];
    }

    /** Copies one real batch's records under other ids, because 100,000 submits would take hours. */
    static void manyBatches(BenchmarkCluster cluster) throws Exception {
        ChildProcess worker = cluster.sandbox.worker("--threads", "2");
        cluster.awaitOk(cluster.submit(cluster.generateSmallJobs(10 * PARTITIONS)));
        worker.signal("TERM").expect(0);
        String realBatch = cluster.batches.list(BatchListQuery.ALL).get(0).batch();
        Map<List<String>, String> stored = new LinkedHashMap<>();
        for (String topic : List.of(
                cluster.connection.topics().batches(),
                cluster.connection.topics().tallies())) {
            try (TopicReader reader = new TopicReader(cluster.connection, topic, List.of())) {
                reader.catchUp(record ->
                        stored.put(List.of(topic, new String(record.key(), UTF_8)), new String(record.value(), UTF_8)));
            }
        }
        ChildProcess service = startService(cluster);
        String url = urlOf(service) + "/v1/batches";
        double[] previousMillis = {};
        int copies = 0;
        List<Future<?>> sent = new ArrayList<>();
        for (int count : new int[] {10, 100_000}) {
            try (Producer<String, String> producer = new KafkaProducer<>(
                    cluster.sandbox.plainClient(), new StringSerializer(), new StringSerializer())) {
                for (; copies < count; copies++) {
                    String id = "copy-of-a-real-one-" + copies;
                    stored.entrySet().stream()
                            .map(record -> new ProducerRecord<>(
                                    record.getKey().get(0),
                                    0,
                                    record.getKey().get(1).replace(realBatch, id),
                                    record.getValue().replace(realBatch, id)))
                            .forEach(record -> sent.add(producer.send(record)));
                }
            }
            for (Future<?> record : sent) {
                record.get();
            }
            Random random = new Random(1);
            Supplier<String> randomBatch = () -> "copy-of-a-real-one-" + random.nextInt(count);
            timeRequests(
                    "warming up",
                    6000,
                    () -> url + (random.nextBoolean() ? "?limit=10&before=" : "/") + randomBatch.get(),
                    1);
            double[] millis = {
                timeRequests("status among " + count, 300, () -> url + "/" + randomBatch.get(), 1),
                timeRequests("a page of ten", 300, () -> url + "?limit=10&before=" + randomBatch.get(), 1),
                timeRequests("those that run", 300, () -> url + "?limit=10&state=running", 1)
            };
            for (int i = 0; i < previousMillis.length; i++) {
                BenchmarkCluster.printRatio("against ten batches", millis[i] / previousMillis[i]);
            }
            previousMillis = millis;
        }
        timeRequests("the whole list", 1, () -> url, 1);
        String heap = cluster.sandbox
                .start(List.of(Sandbox.jdkTool("jcmd"), Long.toString(service.pid()), "GC.class_histogram"))
                .expect(0)
                .out()
                .strip();
        System.out.printf(
                Locale.ROOT, "live heap: %d MiB%n", Long.parseLong(heap.substring(heap.lastIndexOf(' ') + 1)) >> 20);
        BenchmarkCluster.measureMedians(
                "ms",
                List.of(CommandLineScenarios.timed(
                        cluster, "the command status ID", "puzzleq status " + realBatch, 0)));
    }
}
