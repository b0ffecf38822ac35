package io.puzzleq.e2e.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.HttpServiceFixture;
import io.puzzleq.e2e.support.PlainKafka;
import org.junit.jupiter.api.Test;

/** Tests the routes that show what is in a batch, and the upload of slices. */
class InspectionIT extends HttpServiceFixture {
    private static final String STACK =
            "/v1/batches?stack=true&kind=volume&wrap=none&open=1&format=raw&size=1x3&name=R%C3%B6ck&batch=";
    private static final String[] FORM = {"Content-Type", "multipart/form-data; boundary=b"};

    private static String part(String name, String bytes) {
        return "--b\r\nContent-Disposition: form-data; name=\"slice\"; filename=\"" + name + "\"\r\n\r\n" + bytes
                + "\r\n";
    }

    @Test
    void slicesMakeOneVolumeWhoseLayersCanBeReadWithNoWorker() throws Exception {
        ApiClient api = serve();
        String slices = part("s10", "\0\0\1") + part("s1", "\1\0\0") + part("s2", "\1\0\1");
        assertThat(api.post(STACK + "rock", slices + "--b--", FORM).statusCode())
                .isEqualTo(202);
        assertThat(api.get("/v1/batches/rock/layer?axis=vertical").body())
                .isEqualTo("{\"shape\":[3,1,3],\"wrap\":[],\"step\":1,\"labels\":[[1,0,0],[1,0,2],[0,0,2]]}");
        assertThat(api.get("/v1/batches/rock/layer?at=3").statusCode()).isEqualTo(400);
        assertThat(api.get("/v1/batches/rock/layer?index=1").statusCode()).isEqualTo(404);

        assertThat(api.post(STACK + "b", slices, FORM).body()).contains("400", "cut short");
        assertThat(api.post(STACK + "b", slices + part("s2", "\0\0\0") + "--b--", FORM)
                        .body())
                .contains("two slices are named 's2'");
        assertThat(api.post(STACK + "b", slices).body()).contains("multipart");
        String header = "NDims = 2\nDimSize = 3 1\nElementType = MET_UCHAR\nElementDataFile = "
                + sandbox.write("secret", "\1\1\1") + "\n";
        assertThat(api.post(STACK.replace("&format=raw&size=1x3", "") + "b", part("s.mhd", header) + "--b--", FORM)
                        .statusCode())
                .isEqualTo(400);

        submit("lights", PlainKafka.slowJob(300));
        assertThat(api.get("/v1/batches/lights/layer").statusCode()).isEqualTo(409);
        assertThat(PlainKafka.json(api.get("/v1/batches?search=r%C3%96C").body())
                        .findValuesAsText("batch"))
                .containsExactly("rock");
    }

    @Test
    void statisticsGoOnAsResultsCome() throws Exception {
        ApiClient api = serve();
        submit("b", PlainKafka.QUICK_JOB.repeat(3) + PlainKafka.slowJob(700) + "{\n");
        assertThat(api.get("/v1/batches/b/statistics").body()).contains("\"results\":0", "\"unanswered\":[0,1,2,3,4]");
        startWorker(1);
        awaitEnd("b");
        PlainKafka.until(() -> api.get("/v1/batches/b/statistics").body().contains("\"results\":5"));
        JsonNode statistics =
                PlainKafka.json(api.get("/v1/batches/b/statistics").body());
        assertThat(statistics.at("/answers/donut/counts")).hasToString("[3]");
        assertThat(statistics.get("slowest").findValuesAsText("index")).containsExactly("3");
        assertThat(statistics.at("/slowest/0/timeUsedMs").asLong())
                .as("about its time limit")
                .isGreaterThan(350);
        assertThat(api.get("/v1/batches/b/results?only=solvable&columns=index&output=csv")
                        .body())
                .isEqualTo("index\n3\n");
    }
}
