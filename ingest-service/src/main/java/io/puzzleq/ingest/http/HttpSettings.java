package io.puzzleq.ingest.http;

import io.puzzleq.kafka.topic.InvalidSettingException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the service listens, and how much work it accepts.
 *
 * @param token the admin's bearer token, or null
 * @param tokensFile has the owners' tokens, or is null
 * @param noAuth whether it may listen beyond loopback with no token
 * @param allowedHosts further host names that it answers to when there is no token
 * @param maxBodyBytes the limit on a request body, after unpacking
 * @param idleTimeout how long a client may neither send nor receive a byte
 * @param solveThreads the threads for quick calls of /v1/solve. Slow calls get as many again
 * @param drainTime how long requests that are under way may go on once the service is told to stop
 */
public record HttpSettings(
        String host,
        int port,
        @Nullable String token,
        @Nullable Path tokensFile,
        boolean noAuth,
        List<String> allowedHosts,
        long maxBodyBytes,
        int maxUploads,
        int maxStreams,
        Duration idleTimeout,
        int solveThreads,
        Duration solveTime,
        Duration drainTime) {

    public HttpSettings {
        if (drainTime.isNegative()) {
            throw new InvalidSettingException("drainSeconds", "is at least 0");
        }
        if (port < 0 || port > 65_535) {
            throw new InvalidSettingException("port", "is 0 to 65535");
        }
        Map.of(
                        "maxBody",
                        maxBodyBytes,
                        "maxUploads",
                        (long) maxUploads,
                        "maxStreams",
                        (long) maxStreams,
                        "idleTimeout",
                        idleTimeout.toSeconds(),
                        "solveThreads",
                        (long) solveThreads,
                        "solveSeconds",
                        solveTime.toSeconds())
                .forEach((setting, value) -> {
                    if (value < 1) {
                        throw new InvalidSettingException(setting, "is at least 1");
                    }
                });
        if (token == null && tokensFile == null && !noAuth && !isLoopback(host)) {
            throw new InvalidSettingException(
                    "noAuth",
                    "or PUZZLEQ_TOKEN is needed, since anyone who reaches " + host + " could submit and cancel");
        }
    }

    boolean needsToken() {
        return token != null || tokensFile != null;
    }

    /** Judges by the name alone, because whoever owns a name can make DNS resolve it to loopback. */
    static boolean isLoopback(String host) {
        return host.matches("(?i)localhost|127(\\.\\d{1,3}){3}|::1|\\[(::1|(0:){7}1)]");
    }

    @Override
    public String toString() {
        return host + ":" + port; // The token must never be logged.
    }
}
