package io.puzzleq.cli.flags;

import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.order.TemporaryFile;
import io.puzzleq.ingest.http.HttpSettings;
import io.puzzleq.kafka.topic.InvalidSettingException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the HTTP service listens. Its token comes from the environment, where other users can't see it. */
public final class HttpFlags {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,15})\\s*(?:([kmgt])i?)?b?");

    @Option(
            names = "--host",
            paramLabel = "HOST",
            order = 30,
            description =
                    "The address to listen on. Default: 127.0.0.1. Beyond loopback, set PUZZLEQ_TOKEN or pass --no-auth.")
    private String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "PORT", order = 31, description = "Default: 8080. With 0, a free one.")
    private int port = 8080;

    @Option(names = "--no-auth", order = 32, description = "Listen beyond loopback with no token.")
    private boolean noAuth;

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            order = 33,
            description = "With no token, also answer requests for this host name.")
    private List<String> allowedHosts = new ArrayList<>();

    @Option(
            names = "--max-body",
            paramLabel = "SIZE",
            order = 34,
            description = "The largest upload after unpacking, in bytes or with K, M or G. Default: 16G.")
    private String maxBody = "16G";

    @Option(
            names = "--max-uploads",
            paramLabel = "N",
            order = 35,
            description = "How many uploads may run at a time. Default: 32.")
    private int maxUploads = 32;

    @Option(
            names = "--max-streams",
            paramLabel = "N",
            order = 36,
            description = "How many downloads of results or jobs may run at a time. Default: 32.")
    private int maxStreams = 32;

    @Option(
            names = "--idle-timeout",
            paramLabel = "SECONDS",
            order = 37,
            description = "Drop a client that neither sends nor receives for this long. Default: 30.")
    private int idleTimeout = 30;

    @Option(
            names = "--solve-threads",
            paramLabel = "N",
            order = 38,
            description =
                    "Threads for quick calls of POST /v1/solve. Slow calls get as many again. Default: half the cores.")
    private int solveThreads = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

    @Option(
            names = "--solve-seconds",
            paramLabel = "SECONDS",
            order = 39,
            description = "The longest that one call of POST /v1/solve may solve for. Default: 5.")
    private int solveSeconds = 5;

    @Option(
            names = "--drain-seconds",
            paramLabel = "SECONDS",
            order = 40,
            description = "How long requests that are under way may go on after SIGTERM. Default: 20.")
    private int drainSeconds = 20;

    @Option(
            names = "--max-temp",
            paramLabel = "SIZE",
            order = 41,
            description =
                    "The most disk for results that wait in temporary files, in bytes or with K, M or G. Default: no limit.")
    private @Nullable String maxTemp;

    private static long bytes(String flag, String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw new InvalidSettingException(flag + " is a number of bytes, or one such as 500M");
        }
        int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)) + 1;
        return (long) (Long.parseLong(size.group(1)) * Math.pow(1024, power));
    }

    /** Also sets the limit on temporary files, which holds for the whole process. */
    public HttpSettings settings(Terminal terminal) {
        if (maxTemp != null) {
            TemporaryFile.limitAllTo(bytes("--max-temp", maxTemp));
        }
        String token = System.getenv().getOrDefault("PUZZLEQ_TOKEN", "").strip();
        String tokensFile = System.getenv().getOrDefault("PUZZLEQ_TOKENS_FILE", "");
        String variable = !token.isEmpty() ? "PUZZLEQ_TOKEN" : tokensFile.isEmpty() ? null : "PUZZLEQ_TOKENS_FILE";
        if (variable != null && noAuth) {
            terminal.report("--no-auth does nothing while " + variable + " is set");
        }
        if (variable != null && !allowedHosts.isEmpty()) {
            terminal.report("--allow-host does nothing while " + variable + " is set");
        }
        return new HttpSettings(
                host,
                port,
                token.isEmpty() ? null : token,
                tokensFile.isEmpty() ? null : Path.of(tokensFile),
                noAuth,
                allowedHosts,
                bytes("--max-body", maxBody),
                maxUploads,
                maxStreams,
                Duration.ofSeconds(idleTimeout),
                solveThreads,
                Duration.ofSeconds(solveSeconds),
                Duration.ofSeconds(drainSeconds));
    }
}
