package io.puzzleq.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Locale;

/** Calls the service, and checks every response against the service's own /openapi.json. */
public final class ApiClient {
    public final String url;
    public final JsonNode description;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public ApiClient(String url) throws Exception {
        this.url = url;
        description = PlainKafka.json(PlainKafka.get(url + "/openapi.json").body());
    }

    public HttpResponse<String> get(String path, String... headers) throws Exception {
        return send("GET", path, new byte[0], headers);
    }

    public HttpResponse<String> delete(String path) throws Exception {
        return send("DELETE", path, new byte[0]);
    }

    public HttpResponse<String> post(String path, String body, String... headers) throws Exception {
        return send("POST", path, body.getBytes(UTF_8), headers);
    }

    public HttpResponse<String> send(String method, String path, byte[] body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        for (int i = 0; i < headers.length; i += 2) {
            request.header(headers[i], headers[i + 1]);
        }
        HttpResponse<String> reply = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (method.equals("HEAD")) {
            return reply;
        }
        String route = path.replaceFirst("\\?.*", "")
                .replaceFirst("(?<=/v1/batches/)[^/]+", "{id}")
                .replaceFirst("(?<=/assets/).+", "{name}");
        JsonNode described = description
                .path("paths")
                .path(route)
                .path(method.toLowerCase(Locale.ROOT))
                .path("responses")
                .path("" + reply.statusCode());
        described = described.has("$ref")
                ? description.at(described.get("$ref").asText().substring(1))
                : described;
        if (reply.statusCode() == 204) {
            assertThat(described.isObject()).isTrue();
            return reply;
        }
        String type = reply.headers().firstValue("Content-Type").orElseThrow().replaceFirst(";.*", "");
        JsonNode schema = described.path("content").path(type).path("schema");
        assertThat(schema.isObject())
                .as("%s %s is described as giving %d %s: %s", method, route, reply.statusCode(), type, reply.body())
                .isTrue();
        if (type.matches(".*[/+]json")) {
            assertThat(Schemas.faults(
                            ((ObjectNode) schema.deepCopy()).set("components", description.get("components")),
                            reply.body()))
                    .isEmpty();
        }
        return reply;
    }

    /** Sends a request's start, and leaves the connection to the caller. */
    public Socket raw(String text) throws IOException {
        Socket socket = new Socket("127.0.0.1", URI.create(url).getPort());
        socket.setSoTimeout((int) PlainKafka.TIMEOUT.toMillis());
        socket.getOutputStream().write(text.replace("\n", "\r\n").getBytes(UTF_8));
        return socket;
    }

    public static String statusLine(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
    }
}
