package io.puzzleq.ingest.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.http.Context;
import io.puzzleq.ingest.Batches;
import io.puzzleq.ingest.Watcher;
import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.FieldType;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.read.Readers;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** POST /v1/batches. The body is read only as fast as Kafka takes its jobs. */
final class Uploads {
    /** The request attribute that names the batch once it can be resumed. */
    static final String STARTED_BATCH = "batch";

    private static final Field<String> BATCH = new Field<>(
            "batch",
            FieldType.text(String.class, "ID", "an id", text -> text),
            null,
            "The batch's id. The same jobs under the same id resume a broken upload.");
    static final List<Parameter> PARAMETERS = Stream.concat(
                    Stream.of(Parameter.of(BATCH), Parameter.of(Body.NAME)), ReadOptions.PARAMETERS.stream())
            .toList();

    final Slots slots;

    private final KafkaLink kafka;
    private final long maxBodyBytes;

    Uploads(KafkaLink kafka, HttpSettings settings) {
        this.kafka = kafka;
        maxBodyBytes = settings.maxBodyBytes();
        slots = new Slots("uploads", settings.maxUploads());
    }

    void handle(Context context) throws IOException, InterruptedException {
        Query query = new Query(context, PARAMETERS);
        List<String> notes = new CopyOnWriteArrayList<>();
        ReadOptions options = query.readOptions(notes::add);
        String name = query.get(Body.NAME);
        String batch = Objects.requireNonNullElseGet(query.find(BATCH), Batches::newId);
        Batches.checkId(batch);
        Body body = new Body(context, maxBodyBytes, "");
        slots.take();
        try {
            Batches batches = kafka.batches();
            batches.submit(
                    batch,
                    Readers.openUnpacked(name, body.unpacked(context.req().getInputStream()), options),
                    List.of(name),
                    new Watcher() {
                        @Override
                        public void started(String id) {
                            context.attribute(STARTED_BATCH, id);
                        }
                    });
            context.status(202).header("Location", "/v1/batches/" + batch);
            ObjectNode status = batches.status(batch).toJson();
            if (!notes.isEmpty()) {
                notes.forEach(status.putArray("notes")::add);
            }
            IngestServer.sendJson(context, status);
        } finally {
            slots.giveBack();
        }
    }
}
