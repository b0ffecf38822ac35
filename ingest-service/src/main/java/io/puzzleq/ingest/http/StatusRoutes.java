package io.puzzleq.ingest.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.status.BatchListQuery;
import io.puzzleq.ingest.status.BatchStatusService;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.kafka.status.BatchStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** GET /v1/batches and /v1/batches/{id}. */
final class StatusRoutes {
    static final int MAX_WAITS = 128;
    static final List<Parameter> OF_ONE = List.of(Parameter.of(BatchStatusService.WAIT));

    private final LazyKafkaConnection kafka;
    private final Drain drain;
    private final ConcurrencyLimit waits = new ConcurrencyLimit("waits for a batch", MAX_WAITS);

    StatusRoutes(LazyKafkaConnection kafka, Drain drain) {
        this.drain = drain;
        this.kafka = kafka;
    }

    /** The list has no bound, so it is streamed. Half an array is not valid JSON, so any client notices a cut. */
    void list(Context context) throws IOException {
        BatchListQuery query = BatchListQuery.of(new QueryParameters(context, BatchListQuery.PARAMETERS).given());
        BatchService batches = kafka.batchesFor(context);
        context.contentType("application/json");
        boolean[] first = {true};
        batches.list(query, status -> {
            context.res().getOutputStream().write(((first[0] ? "[" : ",") + status.toJson()).getBytes(UTF_8));
            first[0] = false;
        });
        context.res().getOutputStream().write((first[0] ? "[]\n" : "]\n").getBytes(UTF_8));
    }

    void one(Context context) throws InterruptedException {
        int seconds = new QueryParameters(context, OF_ONE).get(BatchStatusService.WAIT);
        String batch = context.pathParam("id");
        if (seconds == 0) {
            IngestServer.sendJson(
                    context, kafka.batchesFor(context).status(batch).toJson());
            return;
        }
        waits.acquire();
        try {
            ClientConnection client = ClientConnection.of(context);
            BatchStatus status = kafka.batchesFor(context)
                    .awaitEnd(batch, Duration.ofSeconds(seconds), () -> drain.hasBegun() || client.hasHungUp());
            IngestServer.sendJson(context, status.toJson());
        } finally {
            waits.release();
        }
    }
}
