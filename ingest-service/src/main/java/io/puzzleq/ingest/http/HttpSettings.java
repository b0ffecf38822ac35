package io.puzzleq.ingest.http;

import io.puzzleq.kafka.topic.InvalidSettingException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the service listens, and how much it takes on.
 *
 * @param token what /v1 needs as a bearer token, or null
 * @param noAuth whether it may listen beyond loopback with no token
 * @param allowedHosts further names that it answers to when there is no token
 * @param maxBodyBytes of a body, unpacked
 * @param solveThreads for quick solves in one call, and as many for slow ones
 * @param idleTimeout how long a client may neither send nor take a byte
 */
public record HttpSettings(
        String host,
        int port,
        @Nullable String token,
        boolean noAuth,
        List<String> allowedHosts,
        long maxBodyBytes,
        int maxUploads,
        int maxStreams,
        Duration idleTimeout,
        int solveThreads,
        Duration solveTime) {

    public HttpSettings {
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
        if (token == null && !noAuth && !isLoopback(host)) {
            throw new InvalidSettingException(
                    "noAuth",
                    "or PUZZLEQ_TOKEN is needed, since anyone who reaches " + host + " could submit and cancel");
        }
    }

    /** By the name alone: what DNS says of it is for whoever owns the name to choose. */
    static boolean isLoopback(String host) {
        return host.matches("(?i)localhost|127(\\.\\d{1,3}){3}|::1|\\[(::1|(0:){7}1)]");
    }

    @Override
    public String toString() {
        return host + ":" + port; // never the token
    }
}
