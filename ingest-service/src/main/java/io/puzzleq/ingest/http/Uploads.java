package io.puzzleq.ingest.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.http.Context;
import io.puzzleq.ingest.Batches;
import io.puzzleq.ingest.Watcher;
import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.FieldType;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.read.InputException;
import io.puzzleq.jobs.read.Readers;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.input.BoundedInputStream;

/** POST /v1/batches. The body is read only as fast as Kafka takes its jobs. */
final class Uploads {
    /** The request attribute that names the batch once it can be resumed. */
    static final String STARTED_BATCH = "batch";

    private static final Field<String> BATCH = new Field<>(
            "batch",
            FieldType.text(String.class, "ID", "an id", text -> text),
            null,
            "The batch's id. The same jobs under the same id resume a broken upload.");
    private static final Field<String> NAME = new Field<>(
            "name",
            FieldType.text(
                    String.class,
                    "FILE",
                    "1 to 255 characters",
                    text -> text.isEmpty() || text.length() > 255 ? null : text),
            null,
            "The file's name, for ids and messages.");

    static final List<Parameter> PARAMETERS = Stream.concat(
                    Stream.of(Parameter.of(BATCH), Parameter.of(NAME)), ReadOptions.PARAMETERS.stream())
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
        String name = requireNonNullElse(query.find(NAME), Readers.UNNAMED);
        String batch = Objects.requireNonNullElseGet(query.find(BATCH), Batches::newId);
        Batches.checkId(batch);
        if (String.valueOf(context.contentType()).startsWith("multipart/")) {
            throw new HttpProblem(
                    400, "send the file itself as the body, as curl --data-binary @file does, and not a form");
        }
        if (context.req().getContentLengthLong() > maxBodyBytes) {
            throw tooLarge();
        }
        slots.take();
        try {
            Batches batches = kafka.batches();
            batches.submit(batch, Readers.openUnpacked(name, body(context), options), new Watcher() {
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

    /** A .gz file may be sent as it is, or be compressed once more on the way. */
    private InputStream body(Context context) throws IOException {
        InputStream file = context.req().getInputStream();
        if ("gzip".equalsIgnoreCase(context.header("Content-Encoding"))) {
            file = Readers.unpacked(file);
        }
        return BoundedInputStream.builder()
                .setInputStream(Readers.unpacked(file))
                .setMaxCount(Math.min(maxBodyBytes, Long.MAX_VALUE - 1) + 1)
                .setOnMaxCount((most, count) -> {
                    throw tooLarge();
                })
                .get();
    }

    private InputException tooLarge() {
        return InputException.pastLimit(
                String.format(Locale.ROOT, "the body, unpacked, is past the limit of %,d bytes", maxBodyBytes));
    }
}
