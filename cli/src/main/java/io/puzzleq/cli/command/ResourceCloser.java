package io.puzzleq.cli.command;

import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Closes resources in reverse order, once: when the command ends, or on Ctrl-C or SIGTERM. */
public final class ResourceCloser implements AutoCloseable {
    private static final Set<ResourceCloser> OPEN = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean HOOKED = new AtomicBoolean();
    private static volatile boolean isServer;
    private static volatile boolean exiting;
    private static volatile boolean shuttingDown;

    private final Deque<AutoCloseable> stack = new ArrayDeque<>();
    private final Terminal terminal;

    public interface Opener<T> {
        T open() throws IOException;
    }

    public ResourceCloser(Terminal terminal) {
        this.terminal = terminal;
        OPEN.add(this);
        installShutdownHook();
    }

    /** For a server, a signal is the normal way to end, and the exit status is 0. */
    public static void exitWithZeroOnSignal() {
        isServer = true;
        installShutdownHook();
    }

    public static void exit(int status) {
        exiting = !shuttingDown;
        System.exit(status);
    }

    // This is not a lambda, because the JVM's first lambda is slow to start and a signal may be on its way.
    private static void installShutdownHook() {
        if (!HOOKED.getAndSet(true)) {
            Runtime.getRuntime().addShutdownHook(new Thread("puzzleq-cleanup") {
                @Override
                public void run() {
                    boolean signalled = !exiting;
                    shuttingDown = true;
                    OPEN.forEach(ResourceCloser::close);
                    if (isServer && signalled) {
                        Runtime.getRuntime().halt(ExitStatus.OK);
                    }
                }
            });
        }
    }

    static boolean isShuttingDown() {
        return shuttingDown;
    }

    /** A signal waits until the resource is open, so that nothing is left half open. */
    public synchronized <T extends AutoCloseable> T open(Opener<T> opener) throws IOException {
        if (shuttingDown) {
            throw new InterruptedIOException("stopping");
        }
        return add(opener.open());
    }

    public synchronized <T extends AutoCloseable> T add(T resource) {
        stack.push(resource);
        return resource;
    }

    @Override
    public synchronized void close() {
        while (!stack.isEmpty()) {
            try {
                stack.pop().close();
            } catch (Exception e) {
                terminal.report("while cleaning up: " + e);
            }
        }
        OPEN.remove(this);
    }
}
