package io.puzzleq.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A child process whose output goes to files. */
public final class ChildProcess implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private final Process process;
    private final Path out;
    private final Path err;

    ChildProcess(ProcessBuilder builder, Path out, Path err) throws IOException {
        this.out = out;
        this.err = err;
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    public OutputStream stdin() {
        return process.getOutputStream();
    }

    public Path outFile() {
        return out;
    }

    public String out() {
        return read(out);
    }

    public String err() {
        return read(err);
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public int exit() throws InterruptedException {
        return exit(TIMEOUT);
    }

    public int exit(Duration timeout) throws InterruptedException {
        if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
            throw new IllegalStateException("still running after " + timeout + ":\n" + err());
        }
        return process.exitValue();
    }

    /** Waits for the exit, and throws unless the status is this one. */
    public ChildProcess expect(int status) throws InterruptedException {
        if (exit() != status) {
            throw new IllegalStateException("exit status " + exit() + ", not " + status + ":\n" + err());
        }
        return this;
    }

    /** Waits until stderr contains this pattern, and returns the match. */
    public MatchResult awaitErr(String pattern) throws InterruptedException {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (true) {
            boolean alive = isAlive();
            Matcher matcher = Pattern.compile(pattern).matcher(err());
            if (matcher.find()) {
                return matcher;
            }
            if (!alive || System.nanoTime() > deadline) {
                throw new IllegalStateException("stderr never matched '" + pattern + "':\n" + err());
            }
            Thread.sleep(50);
        }
    }

    /** Sends a signal such as TERM or STOP. */
    public ChildProcess signal(String name) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
        return this;
    }

    /** Kills the process as kill -9 does, and waits until it has gone. */
    @Override
    public void close() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }
}
