package io.puzzleq.solver.internal.regions;

/** Writes a layer's packed rows into an array. Layers are asked for in order. */
public interface LayerReader {
    void read(int layer, long[] words, int offset);
}
