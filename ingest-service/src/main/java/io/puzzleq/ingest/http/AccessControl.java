package io.puzzleq.ingest.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Checks a request's host, origin and token, before any route runs. */
final class AccessControl {
    private static final Pattern ADDRESS = Pattern.compile("[\\d.]+|\\[[\\da-fA-F:.]+]");
    private static final String BEARER = "Bearer ";

    private final HttpSettings settings;

    AccessControl(HttpSettings settings) {
        this.settings = settings;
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
        if (settings.token() == null && !isAllowedHost(host.replaceFirst(":\\d+$", ""))) {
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
        String token = settings.token();
        String given = Objects.requireNonNullElse(context.header("Authorization"), "");
        // isEqual takes a time that depends on the length of its first argument alone.
        if (token != null
                && !(given.regionMatches(true, 0, BEARER, 0, BEARER.length())
                        && MessageDigest.isEqual(
                                given.substring(BEARER.length()).strip().getBytes(UTF_8), token.getBytes(UTF_8)))) {
            throw new HttpProblemException(401, "this service needs its token, as Authorization: Bearer");
        }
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
