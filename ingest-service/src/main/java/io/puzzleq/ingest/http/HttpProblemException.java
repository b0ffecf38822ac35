package io.puzzleq.ingest.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.files.input.InputException;
import io.puzzleq.files.merge.ResultMerger;
import io.puzzleq.files.order.TemporaryFileException;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.log.EventLog;
import io.puzzleq.kafka.record.NewerFormatException;
import io.puzzleq.kafka.store.BatchException;
import io.puzzleq.kafka.topic.InvalidSettingException;
import java.io.IOException;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An error response in the form of RFC 9457. */
final class HttpProblemException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(HttpProblemException.class);

    static final String CONTENT_TYPE = "application/problem+json";

    final int status;

    HttpProblemException(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    static HttpProblemException of(Exception failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof HttpProblemException problem) {
            return problem;
        }
        if (failure instanceof BatchException batch) {
            return new HttpProblemException(
                    switch (batch.reason()) {
                        case BAD_REQUEST -> 400;
                        case FORBIDDEN -> 403;
                        case UNKNOWN -> 404;
                        case CONFLICT -> 409;
                        case TOO_MANY_JOBS -> 413;
                        case STOPPING -> 503;
                    },
                    message);
        }
        if (failure instanceof KafkaException || failure instanceof InvalidSettingException) {
            return new HttpProblemException(
                    503, KafkaFailures.isFatal(failure) ? "Kafka refuses this service" : "Kafka can't be reached");
        }
        if (failure instanceof TemporaryFileException) {
            LOG.error("a request failed: {}", message);
            return new HttpProblemException(503, "this service can't write a temporary file; its log has more");
        }
        if (failure instanceof ResultMerger.MergeException) {
            return new HttpProblemException(409, message);
        }
        if (failure instanceof InputException input) {
            return new HttpProblemException(input.isPastLimit() ? 413 : 400, input.describe(QuerySyntax.INSTANCE));
        }
        if (failure instanceof IOException) {
            boolean stalled = KafkaFailures.hasCause(failure, TimeoutException.class);
            return new HttpProblemException(
                    stalled ? 408 : 400, stalled ? "the body stalled" : "the body broke off, or its gzip is damaged");
        }
        if (failure instanceof InvalidJobException job) {
            return new HttpProblemException(400, job.error(QuerySyntax.INSTANCE).message());
        }
        if (failure instanceof NewerFormatException) {
            return new HttpProblemException(409, message);
        }
        if (failure instanceof io.javalin.http.HttpResponseException routing) {
            return new HttpProblemException(routing.getStatus(), "there is no such route; /openapi.json lists them");
        }
        LOG.error("a request failed", failure);
        return new HttpProblemException(500, "a fault in puzzleq; the service's log has more");
    }

    /** @param batch the id under which the client can resume, or null */
    void send(io.javalin.http.Context context, @Nullable String batch) {
        EventLog.LOG
                .atInfo()
                .addKeyValue("event", "refused")
                .addKeyValue("status", status)
                .addKeyValue("client", context.ip())
                .log(
                        "refused {} {} from {} with {}: {}",
                        context.req().getMethod(),
                        UserText.truncate(context.path(), 200),
                        context.ip(),
                        status,
                        getMessage());
        if (context.res().isCommitted()) {
            ClientConnection.of(context).endPoint().close();
            return;
        }
        context.res().resetBuffer();
        ObjectNode json = toJson();
        if (batch != null) {
            json.put("batch", batch);
        }
        if (status == 401) {
            context.header("WWW-Authenticate", "Bearer");
        } else if (status == 429 || status == 503) {
            context.header("Retry-After", "2");
        }
        context.status(status).contentType(CONTENT_TYPE).result(json.toString().getBytes(UTF_8));
    }

    ObjectNode toJson() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("type", "about:blank")
                .put("title", io.javalin.http.HttpStatus.forStatus(status).getMessage())
                .put("status", status)
                .put("detail", getMessage());
    }
}
