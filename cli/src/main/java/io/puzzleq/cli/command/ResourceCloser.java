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

/** Closes things in reverse order, once: when the command ends, or on Ctrl-C or SIGTERM. */
public final class ResourceCloser implements AutoCloseable {
    private static final Set<ResourceCloser> OPEN = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean HOOKED = new AtomicBoolean();
    private static volatile boolean isServer;
    private static volatile boolean exiting;
    private static volatile boolean shuttingDown;

    private final Deque<AutoCloseable> stack = new ArrayDeque<>();
    private final Terminal terminal;

    /** Opens something that must be closed. */
    public interface Opener<T> {
        T open() throws IOException;
    }

    public ResourceCloser(Terminal terminal) {
        this.terminal = terminal;
        OPEN.add(this);
        hook();
    }

    /** For a server, a signal is the normal way to end, and the exit status is 0. */
    public static void exitWithZeroOnSignal() {
        isServer = true;
        hook();
    }

    public static void exit(int status) {
        exiting = !shuttingDown;
        System.exit(status);
    }

    // Not a lambda: the first of those takes long to start, and a signal may be on its way.
    private static void hook() {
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

    /** A signal that comes meanwhile waits, so that nothing is left half open. */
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
