package io.puzzleq.solver.internal.checkpoint;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A search's state and the time that it has used. Its bytes end in a hash of themselves, the search's question and the
 * version. So one comparison rejects a checkpoint that is damaged, and one that was made for anything else.
 *
 * @param tableNanos how much of that time went into tables that the state doesn't hold
 */
public record Checkpoint(long usedNanos, long tableNanos, long[] state) {
    /** This must change whenever a search's state, or the order of its work, does. CheckpointTest pins both. */
    private static final long VERSION = 1;

    private static final int HASH_BYTES = 32;

    /** Returns the hash of the search's question. */
    static byte[] questionOf(ResumableSearch search) {
        return sha256(bytes(new long[] {VERSION}), bytes(StateCodec.write(search::writeQuestion)));
    }

    byte[] toBytes(byte[] question) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (OutputStream deflating = new DeflaterOutputStream(out)) {
            deflating.write(bytes(new long[] {usedNanos, tableNanos}));
            deflating.write(bytes(state));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.writeBytes(sha256(question, out.toByteArray()));
        return out.toByteArray();
    }

    /** Returns null unless the bytes are a whole checkpoint for this question. */
    static @Nullable Checkpoint parse(byte[] bytes, byte[] question) {
        byte[] body = Arrays.copyOf(bytes, Math.max(0, bytes.length - HASH_BYTES));
        if (!Arrays.equals(sha256(question, body), Arrays.copyOfRange(bytes, body.length, bytes.length))) {
            return null;
        }
        try (InputStream inflating = new InflaterInputStream(new ByteArrayInputStream(body))) {
            LongBuffer numbers = ByteBuffer.wrap(inflating.readAllBytes()).asLongBuffer();
            Checkpoint read = new Checkpoint(numbers.get(), numbers.get(), new long[numbers.remaining()]);
            numbers.get(read.state);
            return read;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] bytes(long[] numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * numbers.length);
        bytes.asLongBuffer().put(numbers);
        return bytes.array();
    }

    private static byte[] sha256(byte[] first, byte[] second) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(first);
            return digest.digest(second);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}
