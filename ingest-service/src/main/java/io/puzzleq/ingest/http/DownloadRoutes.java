package io.puzzleq.ingest.http;

import io.javalin.http.Context;
import io.puzzleq.files.merge.MergedPrinter;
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
import io.puzzleq.ingest.status.BatchStatus;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** GET /v1/batches/{id}/results and /jobs. Kafka is read only as fast as the client takes lines. */
final class DownloadRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(DownloadRoutes.class);

    /** For early arrivals, between all streams. */
    private static final long MEMORY_BYTES = 32 << 20;

    private static final Field<Boolean> WAIT =
            new Field<>("wait", FieldType.BOOLEAN, true, "With false, only by the results that exist now.");
    private static final Field<Boolean> MERGE =
            Field.flag("merge", "One result for each whole job, once all parts are in.");
    static final List<Parameter> OF_RESULTS = Parameter.join(
            OutputParameters.PARAMETERS, List.of(Parameter.of(WAIT), Parameter.of(MERGE)), ResultFilter.PARAMETERS);
    static final List<Parameter> OF_JOBS = Parameter.join(List.of(Parameter.of(WAIT)), JobStream.PARAMETERS);

    final ConcurrencyLimit slots;
    private final LazyKafkaConnection kafka;

    private interface Source {
        ReadOutcome copyTo(StreamingResponse reply, BatchService batches, BatchStatus status) throws IOException;
    }

    DownloadRoutes(LazyKafkaConnection kafka, HttpSettings settings) {
        this.kafka = kafka;
        slots = new ConcurrencyLimit("result streams", settings.maxStreams());
    }

    void results(Context context) throws IOException {
        QueryParameters query = new QueryParameters(context, OF_RESULTS);
        OutputParameters output = OutputParameters.of(query);
        ResultFilter selection = ResultFilter.of(query.given());
        boolean wait = query.get(WAIT);
        boolean merge = query.get(MERGE);
        stream(context, output.contentType(), (reply, batches, status) -> {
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
            ResultStream results = batches.results(status.batch())
                    .withMemory(this::memoryBytes)
                    .selecting(selection)
                    .byIndex(!deleted && status.state().isFinal() && status.finished() >= status.total());
            ResultPrinter printer = output.printer(reply);
            ResultMerger merger = new ResultMerger(MEMORY_BYTES);
            ReadOutcome ending = results.copyTo(
                    merge ? ResultSink.flushing(printer, merger) : printer, wait, true, BatchListener.NONE);
            List<byte[]> merged = merger.finish().results();
            refuseIfGone(ending, printer.total() + merged.size(), reply);
            new MergedPrinter(merged).printTo(printer);
            return ending;
        });
    }

    void jobs(Context context) throws IOException {
        QueryParameters query = new QueryParameters(context, OF_JOBS);
        ResultFilter selection = ResultFilter.of(query.given());
        ReadOptions flags = query.readOptions(note -> {});
        boolean wait = query.get(WAIT);
        stream(context, OutputParameters.JSON_LINES, (reply, batches, status) -> {
            if (wait
                    && status.state() == BatchStatus.State.SUBMITTING
                    && selection.only() == null
                    && !selection.endsWithin(status.total())) {
                throw new HttpProblemException(
                        409, "batch " + status.batch() + " is still submitting; ?wait=false gives its jobs so far");
            }
            if (!status.state().isFinal() && selection.only() != null) {
                reply.begin();
            }
            JsonLinesPrinter lines = new JsonLinesPrinter(reply, false);
            ReadOutcome ending = batches.jobs(status.batch())
                    .withMemory(this::memoryBytes)
                    .copyTo(lines, selection, flags, wait, BatchListener.NONE);
            refuseIfGone(ending, lines.count(), reply);
            return ending;
        });
    }

    private long memoryBytes() {
        return MEMORY_BYTES / Math.max(1, slots.taken());
    }

    private static void refuseIfGone(ReadOutcome ending, long lines, StreamingResponse reply) {
        if (ending.loss() == ReadOutcome.Loss.DELETED && lines == 0 && !reply.hasBegun()) {
            throw new HttpProblemException(410, String.valueOf(ending.shortfall()));
        }
    }

    private void stream(Context context, String contentType, Source source) throws IOException {
        slots.take();
        try (StreamingResponse reply = new StreamingResponse(context, contentType)) {
            BatchService batches = kafka.batches();
            BatchStatus status = batches.status(context.pathParam("id"));
            try {
                reply.end(!source.copyTo(reply, batches, status).lost());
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
            slots.giveBack();
        }
    }
}
