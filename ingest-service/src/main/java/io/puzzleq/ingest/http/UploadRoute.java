package io.puzzleq.ingest.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.http.Context;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.store.BatchStore;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** POST /v1/batches. The body is read only as fast as Kafka takes its jobs. */
final class UploadRoute {
    /** The request attribute that names the batch once it can be resumed. */
    static final String STARTED_BATCH = "batch";

    private static final Field<String> BATCH = new Field<>(
            "batch",
            FieldType.text(String.class, "ID", "an id", text -> text),
            null,
            "The batch's id. The same jobs under the same id resume a broken upload.");
    static final List<Parameter> PARAMETERS = Stream.concat(
                    Stream.of(Parameter.of(BATCH), Parameter.of(RequestBody.NAME)), ReadOptions.PARAMETERS.stream())
            .toList();

    final ConcurrencyLimit concurrencyLimit;

    private final LazyKafkaConnection kafka;
    private final Drain drain;
    private final long maxBodyBytes;

    UploadRoute(LazyKafkaConnection kafka, HttpSettings settings, Drain drain) {
        this.drain = drain;
        this.kafka = kafka;
        maxBodyBytes = settings.maxBodyBytes();
        concurrencyLimit = new ConcurrencyLimit("uploads", settings.maxUploads());
    }

    void handle(Context context) throws IOException, InterruptedException {
        QueryParameters query = new QueryParameters(context, PARAMETERS);
        List<String> notes = new CopyOnWriteArrayList<>();
        ReadOptions options = query.readOptions(notes::add);
        String name = query.get(RequestBody.NAME);
        String batch = Objects.requireNonNullElseGet(query.find(BATCH), BatchService::newId);
        BatchStore.checkId(batch);
        RequestBody body = new RequestBody(context, maxBodyBytes, "");
        concurrencyLimit.acquire();
        try {
            BatchService batches = kafka.batches();
            batches.submit(
                    batch,
                    JobReaders.openUncompressed(
                            name, body.unpacked(context.req().getInputStream()), options),
                    List.of(name),
                    new BatchListener() {
                        @Override
                        public void started(String id) {
                            context.attribute(STARTED_BATCH, id);
                        }

                        @Override
                        public boolean mustStop() {
                            return drain.isOverdue();
                        }
                    });
            context.status(202).header("Location", "/v1/batches/" + batch);
            ObjectNode status = batches.status(batch).toJson();
            if (!notes.isEmpty()) {
                notes.forEach(status.putArray("notes")::add);
            }
            IngestServer.sendJson(context, status);
        } finally {
            concurrencyLimit.release();
        }
    }
}
