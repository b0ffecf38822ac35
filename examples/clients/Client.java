import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Submits a file as a batch and prints each result once, through restarts of the service.
 *
 * <p>Usage: {@code java Client.java URL FILE [BATCH]}. Set PUZZLEQ_TOKEN if the service needs one.
 */
public final class Client {
    /** In a row, with no new result between them. */
    private static final int MAX_FAILURES = 60;

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Pattern TOTAL = Pattern.compile("\"total\":(\\d+)");
    private static final Pattern INDEX = Pattern.compile("\"index\":(\\d+)");

    private static long total;
    private static long printed;
    private static long pauseSeconds;

    private interface Step {
        void run() throws IOException, InterruptedException;
    }

    private Client() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        String batches = args[0].replaceFirst("/$", "") + "/v1/batches";
        Path file = Path.of(args[1]);
        // Our own id is what makes a repeat safe: the service passes over the jobs that the batch has already.
        String batch = args.length > 2 ? args[2] : UUID.randomUUID().toString();
        String query = "?batch=" + batch + "&name=" + URLEncoder.encode(String.valueOf(file.getFileName()), UTF_8);
        HttpRequest.BodyPublisher jobs = HttpRequest.BodyPublishers.ofFile(file);
        retrying(() -> {
            try (InputStream status = send(request(batches + query).POST(jobs))) {
                total = number(TOTAL, new String(status.readAllBytes(), UTF_8));
            }
        });
        retrying(() -> download(batches + "/" + batch + "/results?from=" + printed));
    }

    private static void download(String url) throws IOException, InterruptedException {
        try (InputStream results = new BufferedInputStream(send(request(url)))) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int next = results.read(); next >= 0; next = results.read()) {
                line.write(next);
                if (next == '\n') { // so half a line is never printed
                    if (number(INDEX, line.toString(UTF_8)) != printed) {
                        break; // after a gap, only a later result has come
                    }
                    line.writeTo(System.out);
                    line.reset();
                    printed++;
                }
            }
        }
        if (printed < total) {
            throw new IOException("the stream ended after " + printed + " of " + total + " results");
        }
    }

    private static HttpRequest.Builder request(String url) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url));
        String token = System.getenv().getOrDefault("PUZZLEQ_TOKEN", "");
        return token.isEmpty() ? request : request.header("Authorization", "Bearer " + token);
    }

    private static InputStream send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<InputStream> reply = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
        if (reply.statusCode() < 300) {
            return reply.body();
        }
        String cause = reply.statusCode() + " " + new String(reply.body().readAllBytes(), UTF_8).strip();
        if (!Set.of(408, 429, 502, 503, 504).contains(reply.statusCode())) {
            fail(cause);
        }
        pauseSeconds = reply.headers().firstValueAsLong("Retry-After").orElse(1);
        throw new IOException(cause);
    }

    private static void retrying(Step step) throws InterruptedException {
        for (int failures = 1; ; failures++) {
            long before = printed;
            pauseSeconds = 1;
            try {
                step.run();
                return;
            } catch (IOException e) {
                failures = printed > before ? 1 : failures;
                if (failures > MAX_FAILURES) {
                    fail("giving up: " + e);
                }
                System.err.println("trying again: " + e);
                Thread.sleep(1000 * pauseSeconds);
            }
        }
    }

    private static long number(Pattern field, String json) throws IOException {
        Matcher found = field.matcher(json);
        if (!found.find()) {
            throw new IOException("the reply is cut short");
        }
        return Long.parseLong(found.group(1));
    }

    private static void fail(String why) {
        System.err.println(why);
        System.exit(1);
    }
}
