package io.puzzleq.ingest.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.read.JobReaders;
import io.puzzleq.ingest.status.Caller;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.InvalidSettingException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The file with a line {@code name sha256hex} for each owner's token. It is safe for all threads. */
public final class OwnerTokens {
    private static final Logger LOG = LoggerFactory.getLogger(OwnerTokens.class);
    private static final long RELOAD_NANOS = 1_000_000_000;
    private static final Pattern LINE = Pattern.compile("(" + Caller.OWNER_NAME + ")\\h+(\\p{XDigit}{64})");
    private static final int TOKEN_BYTES = 32;

    private final Path file;
    private final TimeSource time;
    private Map<String, String> ownersByHash;
    private long loadedAt;
    private @Nullable String lastFault;

    /** Throws {@link InvalidSettingException} if the file can't be used. */
    OwnerTokens(Path file, TimeSource time) {
        this.file = file;
        this.time = time;
        ownersByHash = read(file);
        loadedAt = time.nanos();
    }

    public static String newToken() {
        byte[] bytes = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    public static String hash(String token) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    /** While the file is broken, no owner gets in, because the edit that broke it may have been meant to shut one out. */
    synchronized @Nullable String ownerOf(String token) {
        if (time.nanos() - loadedAt >= RELOAD_NANOS) {
            loadedAt = time.nanos();
            try {
                ownersByHash = read(file);
                lastFault = null;
            } catch (InvalidSettingException e) {
                ownersByHash = Map.of();
                if (!e.getMessage().equals(lastFault)) {
                    LOG.error("refusing every owner: {}", e.getMessage());
                }
                lastFault = e.getMessage();
            }
        }
        return token.isEmpty() ? null : ownersByHash.get(hash(token));
    }

    /** A message never quotes a line, because someone may have pasted a token there. */
    private static Map<String, String> read(Path file) {
        List<String> lines;
        try (InputStream bytes = Files.newInputStream(file)) {
            lines = new String(JobReaders.asUtf8(bytes).readAllBytes(), UTF_8)
                    .lines()
                    .toList();
        } catch (IOException e) {
            throw new InvalidSettingException("PUZZLEQ_TOKENS_FILE can't be read: " + e);
        }
        Map<String, String> owners = new HashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            String text = lines.get(i).replaceFirst("#.*", "").replaceAll("^\\h+|\\h+$", "");
            Matcher line = LINE.matcher(text);
            if (!text.isEmpty() && !line.matches()) {
                throw new InvalidSettingException(file + ":" + (i + 1)
                        + ": a line is a name and the SHA-256 of its token in hex; make one with: puzzleq token NAME");
            }
            String other = text.isEmpty() ? null : owners.put(line.group(2).toLowerCase(Locale.ROOT), line.group(1));
            if (other != null && !other.equals(line.group(1))) {
                throw new InvalidSettingException(file + ":" + (i + 1) + ": two owners have the same token");
            }
        }
        return owners;
    }
}
