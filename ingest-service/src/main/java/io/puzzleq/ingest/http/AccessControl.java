package io.puzzleq.ingest.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.javalin.http.Context;
import io.puzzleq.ingest.status.Caller;
import io.puzzleq.kafka.time.TimeSource;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks a request's host, origin and token, before any route runs. */
final class AccessControl {
    private static final Pattern ADDRESS = Pattern.compile("[\\d.]+|\\[[\\da-fA-F:.]+]");
    private static final String BEARER = "Bearer ";

    private static final String CALLER = "caller";

    private final HttpSettings settings;
    private final @Nullable OwnerTokens owners;

    AccessControl(HttpSettings settings) {
        this.settings = settings;
        Path file = settings.tokensFile();
        owners = file == null ? null : new OwnerTokens(file, TimeSource.SYSTEM);
    }

    void check(Context context) {
        context.header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store")
                .header(
                        "Content-Security-Policy",
                        "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
        String host = Objects.requireNonNullElse(context.header("Host"), "");
        // This stops DNS rebinding. A page whose name was pointed at this machine has the same origin, and only its
        // Host header shows the difference.
        if (!settings.needsToken() && !isAllowedHost(host.replaceFirst(":\\d+$", ""))) {
            throw new HttpProblemException(
                    403, "with no token, this service doesn't answer to that Host; see --allow-host");
        }
        String origin = context.header("Origin");
        if (origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host)) {
            throw anotherOrigin();
        }
    }

    /** The further checks for each route under /v1. */
    void checkApi(Context context) {
        // Browsers send no Origin with an image or a link.
        if (List.of("cross-site", "same-site").contains(String.valueOf(context.header("Sec-Fetch-Site")))) {
            throw anotherOrigin();
        }
        context.attribute(CALLER, settings.needsToken() ? authenticate(context) : Caller.ANYONE);
    }

    /** Fails for a request that has not passed {@link #checkApi}. */
    static Caller callerOf(Context context) {
        return requireNonNull(context.attribute(CALLER));
    }

    private Caller authenticate(Context context) {
        String header = Objects.requireNonNullElse(context.header("Authorization"), "");
        String given = header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? header.substring(BEARER.length()).strip()
                : "";
        String ofAdmin = settings.token();
        // isEqual takes a time that depends on the length of its first argument alone.
        if (ofAdmin != null && MessageDigest.isEqual(given.getBytes(UTF_8), ofAdmin.getBytes(UTF_8))) {
            return Caller.ADMIN;
        }
        String owner = owners == null ? null : owners.ownerOf(given);
        if (owner == null) {
            throw new HttpProblemException(401, "this service needs its token, as Authorization: Bearer");
        }
        return Caller.owner(owner);
    }

    private boolean isAllowedHost(String name) {
        return HttpSettings.isLoopback(name)
                || settings.allowedHosts().stream().anyMatch(name::equalsIgnoreCase)
                || !HttpSettings.isLoopback(settings.host())
                        && (name.equalsIgnoreCase(settings.host())
                                || ADDRESS.matcher(name).matches());
    }

    private static HttpProblemException anotherOrigin() {
        return new HttpProblemException(403, "requests from another origin are refused");
    }
}
