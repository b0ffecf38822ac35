package io.puzzleq.e2e.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.cli.InProcessCommand;
import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.HttpServiceFixture;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.kafka.record.JobHeaders;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Merges batches through the HTTP route. The test writes their results itself, so they can be any that it likes. */
class MergeRouteIT extends HttpServiceFixture {
    private static final int HUGE_N = 1_000_000_000;

    private final Random random = new Random(1);

    @Test
    void seededMixesOfPartsAndOrdinaryJobsGiveOneAnswerForEachJob() throws Exception {
        ApiClient api = serve();
        List<String> results = new ArrayList<>();
        List<String> answers = new ArrayList<>();
        for (int place = 0; place < 300; place++) {
            int n = random.nextInt(10) == 0 ? HUGE_N : random.nextInt(5);
            if (n == 0) {
                results.add("\"kind\":\"donut\",\"status\":\"ok\",\"answer\":" + place);
                answers.add(Integer.toString(place));
                continue;
            }
            List<String> parts = new ArrayList<>();
            int solved = 0;
            for (int k = 0; k < Math.min(n, 4); k++) {
                boolean ok = random.nextInt(4) > 0;
                parts.add(part(place, k, n, ok));
                solved += ok ? 1 : 0;
            }
            for (int copies = n < HUGE_N && random.nextInt(5) == 0 ? 2 : 1; copies > 0; copies--) {
                results.addAll(parts);
                answers.add(solved == 0 ? "cancelled" : Integer.toString(1000 * solved));
            }
        }
        publish("mixed", results);
        assertThat(api.get("/v1/batches/mixed/results?merge=true&output=answers")
                        .body()
                        .lines())
                .containsExactlyElementsOf(answers);
        assertThat(api.get("/v1/batches/mixed/results?merge=true").body().lines())
                .extracting(line -> PlainKafka.json(line).get("index").asInt())
                .containsExactlyElementsOf(
                        IntStream.range(0, answers.size()).boxed().toList());

        InProcessCommand command = command("results", "mixed", "--merge", "--unordered", "--output", "answers");
        assertThat(command.expect(1).out().lines()).containsExactlyElementsOf(answers);
        assertThat(command.err()).contains("--unordered does nothing with --merge", "of 1000000000 are missing");
    }

    /** No worker has counted these results, so the batch is running. Only HTTP/1.0 can then still get a status of 409. */
    @Test
    void aDamagedResultIsRefusedByItsIndex() throws Exception {
        ApiClient api = serve();
        publish(
                "damaged",
                List.of(part(0, 0, 2, true), part(0, 1, 2, true).replace("\"unproven\":0", "\"unproven\":1e99999999")));
        try (Socket socket = api.raw("GET /v1/batches/damaged/results?merge=true HTTP/1.0\nHost: 127.0.0.1\n\n")) {
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains(" 409 ", "index 1: can't use this result: unproven must be a count");
        }
    }

    /** Each part has 1,000 boards. */
    private static String part(int place, int k, int n, boolean ok) {
        return "\"kind\":\"donut\",\"part\":[" + k + "," + n + "],\"whole\":\"" + place + "-a\",\"status\":"
                + (ok
                        ? "\"ok\",\"answer\":1000,\"random\":{\"size\":3,\"count\":" + 1000L * n
                                + "},\"summary\":{\"answers\":[[1,1000]],\"unproven\":0}"
                        : "\"cancelled\"");
    }

    /** Submits a batch, and writes these results for it in a random order, some of them twice. */
    private void publish(String batch, List<String> results) throws Exception {
        submit(batch, PlainKafka.QUICK_JOB.repeat(results.size()));
        List<Integer> indexes = new ArrayList<>();
        for (int index = 0; index < results.size(); index++) {
            indexes.addAll(Collections.nCopies(random.nextInt(10) == 0 ? 2 : 1, index));
        }
        Collections.shuffle(indexes, random);
        try (Producer<String, String> producer = PlainKafka.producer(sandbox, Map.of())) {
            for (int index : indexes) {
                ProducerRecord<String, String> record = new ProducerRecord<>(
                        topics.results(),
                        "{\"v\":1,\"batch\":\"" + batch + "\",\"index\":" + index + "," + results.get(index) + "}");
                record.headers().add(JobHeaders.BATCH, (batch + "/" + index).getBytes(UTF_8));
                producer.send(record);
            }
        }
    }
}
