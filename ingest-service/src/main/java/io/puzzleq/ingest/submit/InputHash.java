package io.puzzleq.ingest.submit;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * A running SHA-256 over each job's {@link PreparedJob#hashed} bytes. It is stored, so the way it is computed must
 * never change.
 */
final class InputHash {
    private final MessageDigest digest;

    /** Small jobs are collected here first, because a digest is several times as fast on long input. */
    private final ByteBuffer pending = ByteBuffer.allocate(1 << 14);

    private long jobs;

    InputHash() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    void add(PreparedJob job) {
        byte[] bytes = job.hashed();
        if (pending.remaining() < Integer.BYTES + bytes.length) {
            digestPending();
        }
        pending.putInt(bytes.length);
        if (bytes.length <= pending.remaining()) {
            pending.put(bytes);
        } else {
            digestPending();
            digest.update(bytes);
        }
        jobs++;
    }

    private void digestPending() {
        digest.update(pending.flip());
        pending.clear();
    }

    long jobs() {
        return jobs;
    }

    String current() {
        digestPending();
        try {
            return HexFormat.of().formatHex(((MessageDigest) digest.clone()).digest());
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
