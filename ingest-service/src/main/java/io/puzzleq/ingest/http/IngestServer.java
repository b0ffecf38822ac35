package io.puzzleq.ingest.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinBindException;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.kafka.common.KafkaException;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTP server and its routes. It keeps no state of its own, so any instance can answer for any batch. */
public final class IngestServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(IngestServer.class);

    /** Threads for the requests that no {@link ConcurrencyLimit} counts. */
    private static final int SPARE_THREADS = 64;

    /** The limit on a request's query and headers together. It holds the wiring of a board of 18x18. */
    private static final int MAX_HEAD_BYTES = 128 << 10;

    private final PrometheusMeterRegistry metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final HttpSettings settings;
    private final LazyKafkaConnection kafka;
    private final Drain drain;
    private final AccessControl accessControl;
    private final Javalin server;
    private final BatchMonitorThread monitorThread;

    /** Starts serving, even if Kafka is unavailable. Throws if Kafka refuses our credentials or settings. */
    public IngestServer(KafkaSettings kafkaSettings, HttpSettings settings) throws IOException {
        this.settings = settings;
        drain = new Drain(settings.drainTime());
        accessControl = new AccessControl(settings);
        kafka = new LazyKafkaConnection(kafkaSettings);
        try {
            kafka.check();
        } catch (KafkaException e) {
            if (KafkaFailures.isFatal(e)) {
                throw e;
            }
            LOG.warn("{}; answering 503 until it does", KafkaFailures.describe(e, kafkaSettings.bootstrapServers()));
        }
        new JvmMemoryMetrics().bindTo(metrics);
        try {
            server = Javalin.start(this::configure);
        } catch (JavalinBindException e) {
            kafka.close();
            throw new IOException(
                    "can't listen on " + settings + " ("
                            + KafkaFailures.rootCause(e).getMessage() + "); choose another --port",
                    e);
        }
        monitorThread = new BatchMonitorThread(kafka, metrics);
    }

    private void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.http.prefer405over404 = true;
        config.jetty.threadPool = new QueuedThreadPool(settings.maxUploads()
                + settings.maxStreams()
                + SolveRoute.MAX_REQUESTS
                + StatusRoutes.MAX_WAITS
                + SPARE_THREADS);
        config.jetty.addConnector((jetty, http) -> {
            http.setRequestHeaderSize(MAX_HEAD_BYTES);
            jetty.setErrorHandler(new JettyErrors(MAX_HEAD_BYTES));
            ServerConnector connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
            connector.setHost(settings.host());
            connector.setPort(settings.port());
            connector.setIdleTimeout(settings.idleTimeout().toMillis());
            return connector;
        });
        config.requestLogger.http((context, millis) -> metrics.timer(
                        "puzzleq.http.requests", "status", Integer.toString(context.statusCode()))
                .record((long) (1000 * millis), TimeUnit.MICROSECONDS));
        config.routes.exception(Exception.class, IngestServer::sendProblem);
        config.routes.exception(HttpResponseException.class, IngestServer::sendProblem);

        config.routes.before(accessControl::check);
        addApi(config.routes, route -> context -> {
            accessControl.checkApi(context);
            drain.admit(context);
            route.handle(context);
        });
        addPageAndProbes(config.routes);
    }

    private void addApi(RoutesConfig routes, UnaryOperator<Handler> guarded) {
        UploadRoute uploads = new UploadRoute(kafka, settings, drain);
        DownloadRoutes downloads = new DownloadRoutes(kafka, settings);
        metrics.gauge("puzzleq.http.uploads", uploads.concurrencyLimit, ConcurrencyLimit::inUse);
        metrics.gauge("puzzleq.http.streams", downloads.concurrencyLimit, ConcurrencyLimit::inUse);
        SolveRoute solves = new SolveRoute(settings);
        StatusRoutes statuses = new StatusRoutes(kafka, drain);
        metrics.gauge("puzzleq.http.solves", solves.concurrencyLimit, ConcurrencyLimit::inUse);
        UnaryOperator<Handler> withoutQuery = route -> guarded.apply(context -> {
            QueryParameters.requireNone(context);
            route.handle(context);
        });
        routes.post("/v1/solve", guarded.apply(solves::handle));
        routes.post("/v1/batches", guarded.apply(uploads::upload));
        routes.post("/v1/batches/{id}/rerun", guarded.apply(uploads::rerun));
        get(routes, "/v1/batches", guarded.apply(statuses::list));
        get(
                routes,
                "/v1/workers",
                withoutQuery.apply(context -> sendArray(
                        context, kafka.batchesFor(context).workers().stream().map(WorkerAnnouncement::toJson))));
        get(routes, "/v1/batches/{id}", guarded.apply(statuses::one));
        routes.delete("/v1/batches/{id}", withoutQuery.apply(context -> {
            kafka.batchesFor(context).delete(context.pathParam("id"));
            context.status(204);
        }));
        get(routes, "/v1/batches/{id}/results", guarded.apply(downloads::results));
        get(routes, "/v1/batches/{id}/jobs", guarded.apply(downloads::jobs));
        get(routes, "/v1/batches/{id}/statistics", guarded.apply(downloads::statistics));
        get(routes, "/v1/batches/{id}/layer", guarded.apply(downloads::layer));
        get(
                routes,
                "/v1/caller",
                withoutQuery.apply(context ->
                        sendJson(context, AccessControl.callerOf(context).toJson())));
        routes.post(
                "/v1/batches/{id}/cancel",
                withoutQuery.apply(context -> sendJson(
                        context,
                        kafka.batchesFor(context)
                                .cancel(context.pathParam("id"))
                                .toJson())));
    }

    private void addPageAndProbes(RoutesConfig routes) {
        get(routes, "/", context -> sendResource(context, "index.html", "text/html"));
        // In angle brackets, a parameter may hold slashes. The pattern admits no "..", so it stays within the page.
        get(routes, "/assets/<name>", context -> {
            String name = context.pathParam("name");
            if (!name.matches("([a-z]+/)?[a-z-]+\\.(js|css)")
                    || IngestServer.class.getResource("page/" + name) == null) {
                throw new HttpProblemException(404, "the page has no such file");
            }
            sendResource(context, name, name.endsWith(".js") ? "text/javascript" : "text/css");
        });
        get(routes, "/openapi.json", context -> sendJson(context, OpenApiDocument.read()));
        get(routes, "/healthz", context -> context.result("ok\n"));
        get(routes, "/readyz", context -> {
            drain.refuseIfBegun();
            kafka.check();
            context.result("ready\n");
        });
        get(
                routes,
                "/metrics",
                context -> context.contentType("text/plain; version=0.0.4; charset=utf-8")
                        .result(metrics.scrape()));
    }

    /** Left to itself, Javalin answers HEAD with 200 and runs no handler. Jetty drops the body. */
    private static void get(RoutesConfig routes, String path, Handler handler) {
        routes.get(path, handler);
        routes.head(path, handler);
    }

    private static void sendArray(Context context, Stream<? extends JsonNode> items) {
        sendJson(context, JsonNodeFactory.instance.arrayNode().addAll(items.toList()));
    }

    static void sendJson(Context context, JsonNode json) {
        context.contentType("application/json").result((json + "\n").getBytes(UTF_8));
    }

    private static void sendResource(Context context, String name, String type) throws IOException {
        context.contentType(type + "; charset=utf-8")
                .result(IOUtils.toByteArray(requireNonNull(IngestServer.class.getResource("page/" + name))));
    }

    private static void sendProblem(Exception failure, Context context) {
        HttpProblemException.of(failure).send(context, context.attribute(UploadRoute.STARTED_BATCH));
    }

    /** Lists the routes as OpenAPI spells them, such as {@code GET /assets/{name}}. */
    public List<String> routes() {
        return server.unsafe.internalRouter.allHttpHandlers().stream()
                .map(route -> route.endpoint)
                .filter(endpoint -> endpoint.method.isHttpMethod())
                .map(endpoint -> endpoint.method.name() + " "
                        + endpoint.path.replace('<', '{').replace('>', '}'))
                .toList();
    }

    public String url() {
        return "http://" + (settings.host().contains(":") ? "[" + settings.host() + "]" : settings.host()) + ":"
                + server.port();
    }

    /** Waits for the requests that are under way. */
    @Override
    public void close() {
        try {
            drain.run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        monitorThread.close();
        server.stop();
        kafka.close();
    }
}
