package io.puzzleq.ingest.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.http.Context;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.RerunInput;
import io.puzzleq.ingest.results.JobStream;
import io.puzzleq.ingest.results.ResultFilter;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.submit.SubmitOptions;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.record.TraceContext;
import io.puzzleq.kafka.store.BatchStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** POST /v1/batches and /v1/batches/{id}/rerun. An upload's body is read only as fast as Kafka takes its jobs. */
final class UploadRoute {
    /** The request attribute that names the batch once it can be resumed. */
    static final String STARTED_BATCH = "batch";

    private static final Field<String> BATCH = new Field<>(
            "batch",
            FieldType.text(String.class, "ID", "an id", text -> text),
            null,
            "The batch's id. The same jobs under the same id resume a broken upload.");
    static final List<Parameter> PARAMETERS = Parameter.join(
            List.of(Parameter.of(BATCH), Parameter.of(RequestBody.NAME), Parameter.of(ReadOptions.STACK)),
            SubmitOptions.PARAMETERS,
            ReadOptions.PARAMETERS);
    static final List<Parameter> OF_RERUN =
            Parameter.join(List.of(Parameter.of(BATCH)), SubmitOptions.PARAMETERS, JobStream.PARAMETERS);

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

    void upload(Context context) throws IOException, InterruptedException {
        QueryParameters query = new QueryParameters(context, PARAMETERS);
        Request request = new Request(context, query);
        ReadOptions options = query.readOptions(request.notes::add);
        String name = query.get(RequestBody.NAME);
        RequestBody body = new RequestBody(context, maxBodyBytes, "");
        concurrencyLimit.acquire();
        try {
            BatchService batches = kafka.batchesFor(context);
            InputStream sent = context.req().getInputStream();
            if (query.get(ReadOptions.STACK)) {
                JobReaders.checkMayStack(options);
                try (SliceForm form = new SliceForm()) {
                    List<String> slices = form.receive(body.contentType(), body.unpacked(sent));
                    request.submit(batches, JobReaders.openStack(name, slices, form, options), List.of(name));
                }
            } else {
                request.submit(
                        batches,
                        JobReaders.openUncompressed(name, body.asOneFile().unpacked(sent), options),
                        List.of(name));
            }
        } finally {
            concurrencyLimit.release();
        }
    }

    /** A filter on results goes by those that exist now, because a request must not wait for hours. */
    void rerun(Context context) throws IOException, InterruptedException {
        QueryParameters query = new QueryParameters(context, OF_RERUN);
        Request request = new Request(context, query);
        ResultFilter filter = ResultFilter.of(query.given());
        ReadOptions flags = query.readOptions(request.notes::add);
        concurrencyLimit.acquire();
        try {
            BatchService batches = kafka.batchesFor(context);
            try (RerunInput jobs =
                    batches.jobsToRerun(context.pathParam("id"), filter, flags, false, BatchListener.NONE)) {
                request.submit(batches, jobs.open(), jobs.names());
            }
        } finally {
            concurrencyLimit.release();
        }
    }

    private final class Request implements BatchListener {
        private final Context context;
        private final String batch;
        private final SubmitOptions options;
        private final List<String> notes = new CopyOnWriteArrayList<>();

        Request(Context context, QueryParameters query) {
            this.context = context;
            batch = Objects.requireNonNullElseGet(query.find(BATCH), BatchService::newId);
            BatchStore.checkId(batch);
            options = SubmitOptions.of(query.given())
                    .withTrace(
                            TraceContext.parse(headers(TraceContext.PARENT_HEADER), headers(TraceContext.STATE_HEADER)))
                    .asRerunOf(context.pathParamMap().get("id"));
        }

        private List<String> headers(String name) {
            return Collections.list(context.req().getHeaders(name));
        }

        void submit(BatchService batches, JobReader jobs, List<String> names) throws IOException, InterruptedException {
            batches.submit(batch, jobs, names, options, this);
            context.status(202).header("Location", "/v1/batches/" + batch);
            ObjectNode status = batches.status(batch).toJson();
            if (!notes.isEmpty()) {
                notes.forEach(status.putArray("notes")::add);
            }
            IngestServer.sendJson(context, status);
        }

        @Override
        public void started(String id) {
            context.attribute(STARTED_BATCH, id);
        }

        @Override
        public boolean mustStop() {
            return drain.isOverdue();
        }
    }
}
