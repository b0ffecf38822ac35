package io.puzzleq.solver.internal.regions;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a source's layers. Threads that fill slabs take turns here, because the source gives its layers in order, and
 * only once.
 */
final class LayerStream {
    private final LayerReader source;
    private final int layers;
    private final int layerWords;
    private long[] firstLayer = {};
    private long[] lastLayer = {};
    private int layersRead;
    private @Nullable Throwable failure;

    LayerStream(LayerReader source, int layers, int layerWords) {
        this.source = source;
        this.layers = layers;
        this.layerWords = layerWords;
    }

    /** Waits until {@code first} is the layer with which the last call ended. The layer after the source's last is its first. */
    synchronized void read(int first, int count, long[] into) {
        awaitTurn(first);
        for (int layer = first, at = 0; layer < first + count; layer++, at += layerWords) {
            if (layer < layersRead || layer == layers) {
                System.arraycopy(layer < layersRead ? lastLayer : firstLayer, 0, into, at, layerWords);
            } else {
                source.read(layer, into, at);
                firstLayer = layer == 0 ? Arrays.copyOf(into, layerWords) : firstLayer;
            }
        }
        layersRead = first + count;
        lastLayer = Arrays.copyOfRange(into, (count - 1) * layerWords, count * layerWords);
        notifyAll();
    }

    private void awaitTurn(int first) {
        try {
            while (failure == null && first != Math.max(0, layersRead - 1)) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while waiting for a layer");
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    /** After this returns, the source is not called again, and every thread that wants a layer gets the failure. */
    synchronized void abandon(Throwable cause) {
        failure = failure == null ? cause : failure;
        notifyAll();
    }
}
