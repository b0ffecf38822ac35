package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.search.Team;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Cuts a space into slabs that fit in a cache, and shares them among threads. */
final class Slabs {
    /** Fewer cells are done before a helper wakes. */
    private static final int CELLS_TO_SHARE = 1 << 22;

    /** What a slab needs for each cell, when it is measured and has many small regions. */
    private static final int BYTES_A_CELL = 10;

    final Space space;
    final int thickness;
    final int count;

    Slabs(Space space) {
        this(space, thickness(space.rows * space.cols));
    }

    Slabs(Space space, int thickness) {
        this.space = space;
        this.thickness = Math.min(thickness, space.layers);
        count = (space.layers - 1) / this.thickness + 1;
    }

    /** Each slab repeats one layer, so thin ones waste time, and thick ones leave the cache. */
    private static int thickness(int layerCells) {
        int fewest = Math.max(2, Math.min(8, (1 << 24) / layerCells));
        return Math.max((1 << 17) / layerCells, Math.min(128, Math.max(fewest, (1 << 22) / layerCells)));
    }

    Slab newSlab() {
        return new Slab(space, thickness + 1);
    }

    /** Fills the slab with the layers of this number. */
    void read(Slab slab, int number) {
        slab.moveTo(number * thickness, thickness);
        slab.read();
    }

    interface Task<W, T> {
        T run(W workspace, int number);
    }

    int helpersWorthHiring(Helpers helpers) {
        long slabBytes = (thickness + 1L) * space.rows * space.cols * BYTES_A_CELL;
        long affordable =
                space.cells() < CELLS_TO_SHARE ? 0 : Runtime.getRuntime().maxMemory() / 4 / slabBytes;
        return (int) Math.min(Math.min(helpers.most(), count - 1), affordable);
    }

    /** Runs a task for each slab, on any thread that has a workspace. The caller's takes the outcomes, in order. */
    <W, T> void run(Helpers helpers, Supplier<W> newWorkspace, Task<W, T> task, Consumer<T> taker) {
        int hired = helpersWorthHiring(helpers);
        if (hired == 0) {
            W workspace = newWorkspace.get();
            for (int number = 0; number < count; number++) {
                taker.accept(task.run(workspace, number));
            }
            return;
        }
        Queue<W> idle = new ConcurrentLinkedQueue<>();
        IntFunction<T> inAnyWorkspace = number -> {
            W workspace = Objects.requireNonNullElseGet(idle.poll(), newWorkspace);
            T outcome = task.run(workspace, number);
            idle.add(workspace);
            return outcome;
        };
        Team.runInOrder(helpers.executor(), hired, count, inAnyWorkspace, taker);
    }
}
