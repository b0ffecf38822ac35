package io.puzzleq.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.IOUtils;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.MessageUtil;

/** A proxy for a broker on loopback that can be slow, can hide newer versions of the protocol, and can disconnect the clients with a given client id. */
final class KafkaProxy implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<Socket, String> clients = new ConcurrentHashMap<>();
    private volatile String disconnectedClientId;
    private volatile long bytesPerSecond;
    private volatile Map<ApiKeys, Integer> maxVersions = Map.of();
    private final Lock link = new ReentrantLock(true);

    KafkaProxy(int brokerPort) throws IOException {
        threads.submit(() -> {
            while (true) {
                Socket client = server.accept();
                threads.submit(() -> serve(client, brokerPort));
            }
        });
    }

    String address() {
        return "127.0.0.1:" + server.getLocalPort();
    }

    /**
     * Blocks the client's traffic for a while. The bytes in flight are then dropped with their connections, or arrive
     * late.
     */
    void disconnect(String clientId, long millis, boolean dropInFlight) throws InterruptedException {
        if (!clients.containsValue(clientId)) {
            throw new IllegalStateException("no connection of " + clientId + " goes through the proxy");
        }
        disconnectedClientId = clientId;
        Thread.sleep(millis);
        clients.forEach((socket, id) -> IOUtils.closeQuietly(dropInFlight && id.equals(clientId) ? socket : null));
        disconnectedClientId = null;
    }

    /** From now on, all connections together pass this much. */
    void limitTo(long limit) {
        bytesPerSecond = limit;
    }

    /** Closes all connections, as a broker's upgrade does. New ones are offered no version past these, and none for -1. */
    void restartWith(Map<ApiKeys, Integer> versions) {
        maxVersions = versions;
        clients.keySet().forEach(IOUtils::closeQuietly);
    }

    /** A client's first request asks which versions the broker has. */
    private void forwardVersions(short requestVersion, Socket broker, Socket client) throws IOException {
        DataInputStream from = new DataInputStream(broker.getInputStream());
        ByteBuffer response = ByteBuffer.wrap(from.readNBytes(from.readInt()));
        int correlationId = response.getInt();
        ApiVersionsResponseData all = new ApiVersionsResponseData(new ByteBufferAccessor(response), requestVersion);
        ApiVersionsResponseData older = new ApiVersionsResponseData();
        for (ApiVersionsResponseData.ApiVersion api : all.apiKeys()) {
            int max = maxVersions.getOrDefault(ApiKeys.forId(api.apiKey()), (int) api.maxVersion());
            if (max >= 0) {
                older.apiKeys().add(api.duplicate().setMaxVersion((short) max));
            }
        }
        ByteBuffer body =
                MessageUtil.toByteBufferAccessor(older, requestVersion).buffer();
        client.getOutputStream()
                .write(ByteBuffer.allocate(8 + body.remaining())
                        .putInt(4 + body.remaining())
                        .putInt(correlationId)
                        .put(body)
                        .array());
    }

    private Void serve(Socket client, int brokerPort) throws Exception {
        try (client;
                Socket broker = new Socket(InetAddress.getLoopbackAddress(), brokerPort)) {
            client.setTcpNoDelay(true);
            broker.setTcpNoDelay(true);
            DataInputStream requests = new DataInputStream(new BufferedInputStream(client.getInputStream()));
            requests.mark(1024);
            requests.skipNBytes(Integer.BYTES + Short.BYTES); // The request's size and API key.
            short version = requests.readShort();
            requests.readInt(); // Its correlation id.
            String id = new String(requests.readNBytes(Math.max(0, requests.readShort())), UTF_8);
            requests.reset();
            clients.put(client, id);
            threads.submit(() -> {
                if (!maxVersions.isEmpty()) {
                    forwardVersions(version, broker, client);
                }
                return forward(id, client, broker.getInputStream(), client);
            });
            return forward(id, client, requests, broker);
        } finally {
            clients.remove(client);
        }
    }

    private Void forward(String id, Socket client, InputStream from, Socket to) throws Exception {
        try (to) {
            byte[] buffer = new byte[1 << 16];
            for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
                while (id.equals(disconnectedClientId)) {
                    Thread.sleep(10);
                }
                if (bytesPerSecond > 0) {
                    link.lock();
                    try {
                        TimeUnit.MICROSECONDS.sleep(count * 1_000_000L / bytesPerSecond);
                    } finally {
                        link.unlock();
                    }
                }
                if (!client.isClosed()) {
                    to.getOutputStream().write(buffer, 0, count);
                }
            }
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        server.close();
        clients.keySet().forEach(IOUtils::closeQuietly);
        threads.shutdownNow();
    }
}
