package io.puzzleq.worker.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.puzzleq.jobs.solve.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves a worker's /metrics, /healthz and /readyz. It is up before the worker is, which may be waiting for Kafka. */
public final class MetricsServer implements AutoCloseable {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final ExecutorService threads = Executors.newFixedThreadPool(4, Threads.named("puzzleq-metrics"));
    private final HttpServer server;
    private volatile Supplier<@Nullable String> whyNotReady = () -> "waiting for Kafka";
    private volatile Supplier<@Nullable String> whyNotHealthy = () -> null;

    public MetricsServer(InetSocketAddress address) throws IOException {
        new JvmMemoryMetrics().bindTo(registry);
        server = HttpServer.create(address, 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            switch (exchange.getRequestURI().getPath()) {
                case "/metrics" -> reply(exchange, 200, registry.scrape());
                case "/healthz" -> probe(exchange, whyNotHealthy.get(), "ok");
                case "/readyz" -> probe(exchange, whyNotReady.get(), "ready");
                default -> reply(exchange, 404, "not found\n");
            }
        });
        server.start();
    }

    public MeterRegistry registry() {
        return registry;
    }

    /** Each supplier returns null while all is well. */
    public void attach(Supplier<@Nullable String> whyNotReady, Supplier<@Nullable String> whyNotHealthy) {
        this.whyNotReady = whyNotReady;
        this.whyNotHealthy = whyNotHealthy;
    }

    private static void probe(HttpExchange exchange, @Nullable String problem, String okText) throws IOException {
        reply(exchange, problem == null ? 200 : 503, (problem == null ? okText : problem) + "\n");
    }

    private static void reply(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            byte[] body = text.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
