package io.puzzleq.e2e.http;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** A proxy for a loopback port that forwards only so many request bytes until its limit is removed. */
final class ByteLimitProxy implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Semaphore allowedBytes;

    ByteLimitProxy(int port, int bytes) throws IOException {
        allowedBytes = new Semaphore(bytes);
        threads.submit(() -> {
            while (true) {
                Socket client = server.accept();
                threads.submit(() -> serve(client, port));
            }
        });
    }

    int port() {
        return server.getLocalPort();
    }

    void removeLimit() {
        allowedBytes.release(1 << 30);
    }

    private long serve(Socket client, int port) throws IOException {
        try (client;
                Socket service = new Socket(InetAddress.getLoopbackAddress(), port)) {
            threads.submit(() -> {
                byte[] buffer = new byte[1 << 14];
                for (int count = client.getInputStream().read(buffer);
                        count >= 0;
                        count = client.getInputStream().read(buffer)) {
                    allowedBytes.acquire(count);
                    service.getOutputStream().write(buffer, 0, count);
                }
                return null;
            });
            return service.getInputStream().transferTo(client.getOutputStream());
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }
}
