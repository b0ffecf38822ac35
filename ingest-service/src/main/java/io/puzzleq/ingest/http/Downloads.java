package io.puzzleq.ingest.http;

import io.javalin.http.Context;
import io.puzzleq.ingest.BatchStatus;
import io.puzzleq.ingest.Batches;
import io.puzzleq.ingest.Ending;
import io.puzzleq.ingest.JobStream;
import io.puzzleq.ingest.ResultStream;
import io.puzzleq.ingest.Selection;
import io.puzzleq.ingest.TemporaryFileException;
import io.puzzleq.ingest.Watcher;
import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.FieldType;
import io.puzzleq.jobs.merge.Merger;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.print.JsonLines;
import io.puzzleq.jobs.print.MergedPrinter;
import io.puzzleq.jobs.print.ResultPrinter;
import io.puzzleq.jobs.print.ResultSink;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** GET /v1/batches/{id}/results and /jobs. Kafka is read only as fast as the client takes lines. */
final class Downloads {
    private static final Logger LOG = LoggerFactory.getLogger(Downloads.class);

    /** For early arrivals, between all streams. */
    private static final long MEMORY_BYTES = 32 << 20;

    private static final Field<Boolean> WAIT =
            new Field<>("wait", FieldType.BOOLEAN, true, "With false, only by the results that exist now.");
    private static final Field<Boolean> MERGE =
            Field.flag("merge", "One result for each whole job, once all parts are in.");
    static final List<Parameter> OF_RESULTS =
            Parameter.join(Output.PARAMETERS, List.of(Parameter.of(WAIT), Parameter.of(MERGE)), Selection.PARAMETERS);
    static final List<Parameter> OF_JOBS = Parameter.join(List.of(Parameter.of(WAIT)), JobStream.PARAMETERS);

    final Slots slots;
    private final KafkaLink kafka;

    private interface Source {
        Ending copyTo(LongReply reply, Batches batches, BatchStatus status) throws IOException;
    }

    Downloads(KafkaLink kafka, HttpSettings settings) {
        this.kafka = kafka;
        slots = new Slots("result streams", settings.maxStreams());
    }

    void results(Context context) throws IOException {
        Query query = new Query(context, OF_RESULTS);
        Output output = Output.of(query);
        Selection selection = Selection.of(query.given());
        boolean wait = query.get(WAIT);
        boolean merge = query.get(MERGE);
        stream(context, output.contentType(), (reply, batches, status) -> {
            boolean deleted = status.detail().resultsDeleted();
            if (deleted && wait) {
                throw new HttpProblem(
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
            Merger merger = new Merger(MEMORY_BYTES);
            Ending ending =
                    results.copyTo(merge ? ResultSink.flushing(printer, merger) : printer, wait, true, Watcher.NONE);
            List<byte[]> merged = merger.finish().results();
            refuseIfGone(ending, printer.total() + merged.size(), reply);
            new MergedPrinter(merged).printTo(printer);
            return ending;
        });
    }

    void jobs(Context context) throws IOException {
        Query query = new Query(context, OF_JOBS);
        Selection selection = Selection.of(query.given());
        ReadOptions flags = query.readOptions(note -> {});
        boolean wait = query.get(WAIT);
        stream(context, Output.JSON_LINES, (reply, batches, status) -> {
            if (wait
                    && status.state() == BatchStatus.State.SUBMITTING
                    && selection.only() == null
                    && !selection.endsWithin(status.total())) {
                throw new HttpProblem(
                        409, "batch " + status.batch() + " is still submitting; ?wait=false gives its jobs so far");
            }
            if (!status.state().isFinal() && selection.only() != null) {
                reply.begin();
            }
            JsonLines lines = new JsonLines(reply, false);
            Ending ending = batches.jobs(status.batch())
                    .withMemory(this::memoryBytes)
                    .copyTo(lines, selection, flags, wait, Watcher.NONE);
            refuseIfGone(ending, lines.count(), reply);
            return ending;
        });
    }

    private long memoryBytes() {
        return MEMORY_BYTES / Math.max(1, slots.taken());
    }

    private static void refuseIfGone(Ending ending, long lines, LongReply reply) {
        if (ending.loss() == Ending.Loss.DELETED && lines == 0 && !reply.hasBegun()) {
            throw new HttpProblem(410, String.valueOf(ending.shortfall()));
        }
    }

    private void stream(Context context, String contentType, Source source) throws IOException {
        slots.take();
        try (LongReply reply = new LongReply(context, contentType)) {
            Batches batches = kafka.batches();
            BatchStatus status = batches.status(context.pathParam("id"));
            try {
                reply.end(!source.copyTo(reply, batches, status).lost());
            } catch (IOException | RuntimeException | Error e) {
                if (!reply.hasBegun() && !(e instanceof EOFException)) {
                    throw e;
                }
                reply.cut();
                if (e instanceof TemporaryFileException || e instanceof Merger.Refusal || e instanceof Error) {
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
