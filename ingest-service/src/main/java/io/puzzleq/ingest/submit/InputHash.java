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
    private final ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
    private long jobs;

    InputHash() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    void add(PreparedJob job) {
        digest.update(length.putInt(0, job.hashed().length).array());
        digest.update(job.hashed());
        jobs++;
    }

    long jobs() {
        return jobs;
    }

    String current() {
        try {
            return HexFormat.of().formatHex(((MessageDigest) digest.clone()).digest());
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
