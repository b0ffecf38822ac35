package io.puzzleq.ingest.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.http.Context;
import io.puzzleq.files.merge.MergedPrinter;
import io.puzzleq.files.merge.MergedResults;
import io.puzzleq.files.merge.ResultMerger;
import io.puzzleq.files.order.TemporaryFileException;
import io.puzzleq.files.print.JsonLinesPrinter;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.results.JobStream;
import io.puzzleq.ingest.results.ReadOutcome;
import io.puzzleq.ingest.results.ResultFilter;
import io.puzzleq.ingest.results.ResultStream;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.kinds.regions.AxisNames;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.solver.Grid;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves what must be read from a batch's results or jobs. For a stream, Kafka is read only as fast as the client takes lines. */
final class DownloadRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(DownloadRoutes.class);

    /** All streams share this much heap for results that must wait. */
    private static final long MEMORY_BYTES = 32 << 20;

    private static final Field<Boolean> WAIT =
            new Field<>("wait", FieldType.BOOLEAN, true, "With false, only by the results that exist now.");
    private static final Field<Boolean> MERGE =
            Field.flag("merge", "One result for each job, with its parts merged, once all are in.");
    static final List<Parameter> OF_RESULTS = Parameter.join(
            OutputParameters.PARAMETERS, List.of(Parameter.of(WAIT), Parameter.of(MERGE)), ResultFilter.PARAMETERS);
    static final List<Parameter> OF_JOBS = Parameter.join(List.of(Parameter.of(WAIT)), JobStream.PARAMETERS);

    private static final Field<Long> INDEX =
            new Field<>("index", FieldType.longRange("N", 0, BatchJobKey.MAX_JOBS - 1), 0L, "The job's index.");
    private static final Field<AxisNames> AXIS = new Field<>(
            "axis",
            FieldType.choice("AXIS", List.of(AxisNames.values())),
            AxisNames.DEPTH,
            "The axis along which the layers are counted.");
    private static final Field<Integer> AT =
            new Field<>("at", FieldType.range("N", 0, Grid.MAX_SIDE - 1), 0, "The layer's place on that axis, from 0.");
    static final List<Parameter> OF_LAYER =
            Stream.<Field<?>>of(INDEX, AXIS, AT).map(Parameter::of).toList();

    private static final ObjectMapper MAPPER = new ObjectMapper();

    final ConcurrencyLimit concurrencyLimit;
    private final LazyKafkaConnection kafka;

    private interface BodyWriter {
        ReadOutcome copyTo(StreamingResponse reply, BatchService service, BatchStatus status) throws IOException;
    }

    DownloadRoutes(LazyKafkaConnection kafka, HttpSettings settings) {
        this.kafka = kafka;
        concurrencyLimit = new ConcurrencyLimit("result streams", settings.maxStreams());
    }

    void results(Context context) throws IOException {
        QueryParameters query = new QueryParameters(context, OF_RESULTS);
        OutputParameters output = OutputParameters.of(query);
        ResultFilter filter = ResultFilter.of(query.given());
        boolean wait = query.get(WAIT);
        boolean merge = query.get(MERGE);
        stream(context, output.contentType(), (reply, service, status) -> {
            boolean deleted = status.detail().resultsDeleted();
            if (deleted && wait) {
                throw new HttpProblemException(
                        410,
                        "Kafka has deleted results of batch " + status.batch()
                                + "; ?wait=false gives any that are left");
            }
            if (!status.state().isFinal() && !deleted) {
                reply.begin();
            }
            ResultStream results = service.results(status.batch())
                    .withMemory(this::memoryBytes)
                    .selecting(filter)
                    .byIndex(!deleted && status.state().isFinal() && status.finished() >= status.total());
            ResultPrinter printer = output.printer(reply);
            if (merge) {
                return merge(results, filter, wait, printer, reply);
            }
            ReadOutcome outcome = results.copyTo(printer, wait, true, BatchListener.NONE);
            refuseIfGone(outcome, printer.total() == 0, reply);
            printer.finish();
            return outcome;
        });
    }

    private ReadOutcome merge(
            ResultStream results, ResultFilter filter, boolean wait, ResultPrinter printer, StreamingResponse reply)
            throws IOException {
        try (ResultMerger merger = new ResultMerger(MEMORY_BYTES, this::memoryBytes)) {
            // The merger sorts by itself. Only a limit needs the results in order, so that it takes the first ones.
            ReadOutcome outcome = results.copyTo(
                    ResultSink.flushing(printer, merger), wait, filter.limit() < Long.MAX_VALUE, BatchListener.NONE);
            MergedResults merged = merger.finish(filter.id() != null || filter.only() != null || filter.from() > 0);
            refuseIfGone(outcome, merged.isEmpty(), reply);
            new MergedPrinter(merged, printer).print();
            return outcome;
        }
    }

    void jobs(Context context) throws IOException {
        QueryParameters query = new QueryParameters(context, OF_JOBS);
        ResultFilter filter = ResultFilter.of(query.given());
        ReadOptions flags = query.readOptions(note -> {});
        boolean wait = query.get(WAIT);
        stream(context, OutputParameters.JSON_LINES, (reply, service, status) -> {
            if (wait
                    && status.state() == BatchStatus.State.SUBMITTING
                    && filter.only() == null
                    && !filter.endsWithin(status.total())) {
                throw new HttpProblemException(
                        409, "batch " + status.batch() + " is still submitting; ?wait=false gives its jobs so far");
            }
            if (!status.state().isFinal() && filter.only() != null) {
                reply.begin();
            }
            JsonLinesPrinter lines = new JsonLinesPrinter(reply, false);
            ReadOutcome outcome = service.jobs(status.batch())
                    .withMemory(this::memoryBytes)
                    .copyTo(lines, filter, flags, wait, BatchListener.NONE);
            refuseIfGone(outcome, lines.count() == 0, reply);
            return outcome;
        });
    }

    void statistics(Context context) throws IOException {
        QueryParameters.requireNone(context);
        sendWhole(context, () -> kafka.batchesFor(context).statistics(context.pathParam("id")));
    }

    void layer(Context context) throws IOException {
        QueryParameters query = new QueryParameters(context, OF_LAYER);
        sendWhole(
                context,
                () -> kafka.batchesFor(context)
                        .layer(context.pathParam("id"), query.get(INDEX), query.get(AXIS), query.get(AT)));
    }

    private void sendWhole(Context context, IOSupplier<Object> json) throws IOException {
        concurrencyLimit.acquire();
        try {
            context.result(MAPPER.writeValueAsBytes(json.get())).contentType("application/json");
        } finally {
            concurrencyLimit.release();
        }
    }

    private long memoryBytes() {
        return MEMORY_BYTES / Math.max(1, concurrencyLimit.inUse());
    }

    private static void refuseIfGone(ReadOutcome outcome, boolean isEmpty, StreamingResponse reply) {
        if (outcome.loss() == ReadOutcome.Loss.DELETED && isEmpty && !reply.hasBegun()) {
            throw new HttpProblemException(410, String.valueOf(outcome.shortfall()));
        }
    }

    private void stream(Context context, String contentType, BodyWriter body) throws IOException {
        concurrencyLimit.acquire();
        try (StreamingResponse reply = new StreamingResponse(context, contentType)) {
            BatchService service = kafka.batchesFor(context);
            BatchStatus status = service.status(context.pathParam("id"));
            try {
                reply.end(!body.copyTo(reply, service, status).lost());
            } catch (IOException | RuntimeException | Error e) {
                if (!reply.hasBegun() && !(e instanceof EOFException)) {
                    throw e;
                }
                reply.cut();
                if (e instanceof TemporaryFileException
                        || e instanceof ResultMerger.MergeException
                        || e instanceof Error) {
                    LOG.error("a stream ended early: {}", e.getMessage());
                } else {
                    LOG.debug("a stream ended early", e);
                }
            }
        } finally {
            concurrencyLimit.release();
        }
    }
}
