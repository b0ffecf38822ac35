package io.puzzleq.ingest.http;

import io.javalin.http.Context;
import io.puzzleq.ingest.ResultStream;
import io.puzzleq.ingest.TemporaryFileException;
import io.puzzleq.ingest.Watcher;
import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.FieldType;
import io.puzzleq.jobs.merge.Merger;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.print.MergedPrinter;
import io.puzzleq.jobs.print.OutputFormat;
import io.puzzleq.jobs.print.ResultPrinter;
import io.puzzleq.jobs.print.ResultSink;
import java.io.EOFException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.kafka.common.KafkaException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * GET /v1/batches/{id}/results. Kafka is read only as fast as the client takes results. A stream that can't be whole
 * ends without HTTP's last chunk, which every client reports as an error.
 */
final class Downloads {
    private static final Logger LOG = LoggerFactory.getLogger(Downloads.class);

    /** For early arrivals, between all streams. */
    private static final long MEMORY_BYTES = 32 << 20;

    private static final Field<OutputFormat> OUTPUT = new Field<>(
            "output",
            FieldType.choice("FORM", List.of(OutputFormat.values())),
            OutputFormat.JSONL,
            "jsonl, answers, csv or table.");
    private static final Field<Boolean> WAIT =
            new Field<>("wait", FieldType.BOOLEAN, true, "With false, only the results that exist now.");

    private static final Field<Boolean> MERGE =
            Field.flag("merge", "One result for each whole job, once all parts are in.");
    static final List<Parameter> PARAMETERS = List.of(Parameter.of(OUTPUT), Parameter.of(WAIT), Parameter.of(MERGE));

    final Slots slots;

    private final KafkaLink kafka;

    Downloads(KafkaLink kafka, HttpSettings settings) {
        this.kafka = kafka;
        slots = new Slots("result streams", settings.maxStreams());
    }

    void handle(Context context) {
        Query query = new Query(context, PARAMETERS);
        OutputFormat format = query.get(OUTPUT);
        boolean wait = query.get(WAIT);
        boolean merge = query.get(MERGE);
        slots.take();
        try {
            ResultStream results = kafka.batches()
                    .results(context.pathParam("id"))
                    .withMemory(() -> MEMORY_BYTES / Math.max(1, slots.taken()));
            context.header("Connection", "close")
                    .contentType(
                            switch (format) {
                                case JSONL -> "application/x-ndjson";
                                case CSV -> "text/csv; charset=utf-8";
                                case ANSWERS, TABLE -> "text/plain; charset=utf-8";
                            });
            context.header("Transfer-Encoding", "chunked"); // or Jetty would mark the end by closing alone
            stream(context, results, format, wait, merge);
        } finally {
            slots.giveBack();
        }
    }

    private static void stream(
            Context context, ResultStream results, OutputFormat format, boolean wait, boolean merge) {
        EndPoint client = ServletContextRequest.getServletContextRequest(context.req())
                .getServletChannel()
                .getEndPoint();
        boolean whole = false;
        try {
            context.res().flushBuffer();
            ResultPrinter printer = new ResultPrinter(
                    format, watchingForHangUp(context.res().getOutputStream(), client), false, problem -> {});
            if (merge) {
                whole = !merge(results, printer, wait).lost();
            } else {
                boolean lost = results.copyTo(printer, wait, true, Watcher.NONE).lost();
                printer.finish();
                whole = !lost;
            }
        } catch (TemporaryFileException | Merger.Refusal e) {
            LOG.error("a result stream ended early: {}", e.getMessage());
        } catch (IOException | KafkaException e) {
            LOG.debug("a result stream ended early", e);
        } finally {
            if (!whole) {
                client.close();
            }
        }
    }

    private static ResultStream.Ending merge(ResultStream results, ResultPrinter printer, boolean wait)
            throws IOException {
        Merger merger = new Merger(MEMORY_BYTES);
        ResultStream.Ending ending = results.copyTo(
                new ResultSink() {
                    @Override
                    public void accept(byte[] result) throws IOException {
                        merger.accept(result);
                    }

                    @Override
                    public void flush() throws IOException {
                        printer.flush();
                    }
                },
                wait,
                false,
                Watcher.NONE);
        new MergedPrinter(merger.finish().results()).printTo(printer);
        return ending;
    }

    /** While a search runs nothing is written, so only a read shows that the client has gone and its slot is free. */
    private static OutputStream watchingForHangUp(OutputStream out, EndPoint client) {
        return new FilterOutputStream(out) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void flush() throws IOException {
                out.flush();
                if (client.fill(BufferUtil.allocate(64)) < 0) {
                    throw new EOFException("the client hung up");
                }
            }
        };
    }
}
