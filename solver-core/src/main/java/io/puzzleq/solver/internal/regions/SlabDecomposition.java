package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import io.puzzleq.solver.internal.parallel.OrderedTaskRunner;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Cuts a lattice into slabs that fit in a cache, and shares them among threads. */
final class SlabDecomposition {
    /** A lattice with fewer cells is finished before a helper would wake. */
    private static final int MIN_CELLS_FOR_HELPERS = 1 << 22;

    /** The memory that a slab needs for each cell, to be counted and to be measured, if it has many small regions. */
    static final int BYTES_TO_COUNT = 4;

    static final int BYTES_TO_MEASURE = 20;

    final Lattice lattice;
    final int thickness;
    final int count;

    SlabDecomposition(Lattice lattice) {
        this(lattice, thickness(lattice.rows * lattice.cols));
    }

    SlabDecomposition(Lattice lattice, int thickness) {
        this.lattice = lattice;
        this.thickness = Math.min(thickness, lattice.layers);
        count = (lattice.layers - 1) / this.thickness + 1;
    }

    /** Thin slabs waste time, because each repeats one layer. Thick slabs don't fit in the cache. */
    private static int thickness(int layerCells) {
        int minThickness = Math.max(2, Math.min(8, (1 << 24) / layerCells));
        return Math.max((1 << 17) / layerCells, Math.min(128, Math.max(minThickness, (1 << 22) / layerCells)));
    }

    Slab newSlab() {
        return new Slab(lattice, thickness + 1);
    }

    /** Fills the slab with the layers of slab {@code slabNumber}. */
    void read(Slab slab, int slabNumber) {
        slab.moveTo(slabNumber * thickness, thickness);
        slab.read();
    }

    interface Task<W, T> {
        T run(W workspace, int number);
    }

    private int usefulHelpers(HelperThreads helpers, int bytesPerCell) {
        long slabBytes = (thickness + 1L) * lattice.rows * lattice.cols * bytesPerCell;
        long affordable = lattice.cells() < MIN_CELLS_FOR_HELPERS
                ? 0
                : Runtime.getRuntime().maxMemory() / 4 / slabBytes;
        return (int) Math.min(Math.min(helpers.maxThreads(), count - 1), affordable);
    }

    /**
     * Runs a task for each slab, on any thread, with a workspace that no other running task has. The calling thread consumes
     * the results, in order.
     */
    <W, T> void run(
            HelperThreads helpers, int bytesPerCell, Supplier<W> newWorkspace, Task<W, T> task, Consumer<T> consumer) {
        int helperCount = usefulHelpers(helpers, bytesPerCell);
        if (helperCount == 0) {
            W workspace = newWorkspace.get();
            for (int slabNumber = 0; slabNumber < count; slabNumber++) {
                consumer.accept(task.run(workspace, slabNumber));
            }
            return;
        }
        Queue<W> idle = new ConcurrentLinkedQueue<>();
        IntFunction<T> inAnyWorkspace = slabNumber -> {
            try {
                W workspace = Objects.requireNonNullElseGet(idle.poll(), newWorkspace);
                T outcome = task.run(workspace, slabNumber);
                idle.add(workspace);
                return outcome;
            } catch (RuntimeException | Error e) {
                lattice.abandon(e);
                throw e;
            }
        };
        try {
            OrderedTaskRunner.runInOrder(
                    new HelperThreads(helpers.executor(), helperCount), count, inAnyWorkspace, consumer);
        } catch (RuntimeException | Error e) {
            lattice.abandon(e);
            throw e;
        }
    }
}
