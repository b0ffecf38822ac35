package io.puzzleq.solver.internal.regions;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link SlabJoiner} after each slab. Two components of one step may be joined only by a later slab, so
 * {@link #resolve} goes back through the steps and tells each what came after. It throws {@link UncheckedIOException} if its
 * temporary file fails.
 */
final class JoinLog implements AutoCloseable {
    /** A component's distance to its parent and three offsets, or its size and flags, as numbers of seven bits a byte. */
    private static final int MAX_BYTES_PER_COMPONENT = 20;

    private final boolean withOffsets;
    private final @Nullable FileChannel file;
    private final List<Supplier<ByteBuffer>> steps = new ArrayList<>();

    /**
     * @param trees the components that were kept from the step before, and then the slab's boundary components
     * @param kept those that go on to the next step
     */
    record Step(OffsetUnionFind trees, BitSet kept) {}

    JoinLog(Lattice lattice) {
        withOffsets = lattice.wraps(Lattice.X) || lattice.wraps(Lattice.Y) || lattice.wraps(Lattice.Z);
        try {
            file = lattice.isStreamed()
                    ? FileChannel.open(
                            Files.createTempFile("puzzleq-regions-", ".tmp"),
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE)
                    : null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void add(Step step) {
        steps.add(store(encode(step)));
    }

    Step get(int slabNumber) {
        return decode(steps.get(slabNumber).get());
    }

    /** Afterwards each tree of a step is all that the step has of a region, and its root has the whole region's size and flags. */
    void resolve() {
        OffsetUnionFind later = get(steps.size() - 1).trees;
        for (int slabNumber = steps.size() - 2; slabNumber >= 0; slabNumber--) {
            Step step = get(slabNumber);
            OffsetUnionFind trees = step.trees;
            int[] here = IntStream.concat(IntStream.of(0), step.kept.stream()).toArray();
            for (int there = 1; there < here.length; there++) {
                trees.union(
                        here[later.parent[there]],
                        here[there],
                        later.offsets[3 * there],
                        later.offsets[3 * there + 1],
                        later.offsets[3 * there + 2]);
            }
            trees.flatten();
            for (int there = 1; there < here.length; there++) {
                trees.sizes[here[there]] = later.sizes[there];
                trees.flags[here[there]] = later.flags[there];
            }
            steps.set(slabNumber, store(encode(step)));
            later = trees;
        }
    }

    private ByteBuffer encode(Step step) {
        OffsetUnionFind trees = step.trees;
        ByteBuffer bytes = ByteBuffer.allocate(MAX_BYTES_PER_COMPONENT * (trees.count + 1));
        put(bytes, trees.count);
        for (int component = 1; component <= trees.count; component++) {
            put(bytes, 2L * (component - trees.parent[component]) + (step.kept.get(component) ? 1 : 0));
            if (trees.parent[component] == component) {
                put(bytes, trees.sizes[component]);
                put(bytes, trees.flags[component]);
                continue;
            }
            for (int axis = 0; withOffsets && axis < 3; axis++) {
                long offset = trees.offsets[3 * component + axis];
                put(bytes, offset << 1 ^ offset >> 63);
            }
        }
        return bytes.flip();
    }

    private Step decode(ByteBuffer bytes) {
        OffsetUnionFind trees = new OffsetUnionFind();
        trees.reset((int) next(bytes));
        BitSet kept = new BitSet(trees.count + 1);
        for (int component = 1; component <= trees.count; component++) {
            long link = next(bytes);
            kept.set(component, (link & 1) != 0);
            trees.parent[component] = component - (int) (link >> 1);
            if (trees.parent[component] == component) {
                trees.sizes[component] = next(bytes);
                trees.flags[component] = (short) next(bytes);
                continue;
            }
            for (int axis = 0; withOffsets && axis < 3; axis++) {
                long offset = next(bytes);
                trees.offsets[3 * component + axis] = (int) (offset >> 1 ^ -(offset & 1));
            }
        }
        return new Step(trees, kept);
    }

    private static void put(ByteBuffer bytes, long number) {
        long rest = number;
        for (; rest > 127; rest >>= 7) {
            bytes.put((byte) (rest | 128));
        }
        bytes.put((byte) rest);
    }

    private static long next(ByteBuffer bytes) {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte group = bytes.get();
            number |= (group & 127L) << shift;
            if (group >= 0) {
                return number;
            }
        }
    }

    private Supplier<ByteBuffer> store(ByteBuffer bytes) {
        int length = bytes.limit();
        if (file == null) {
            byte[] copy = Arrays.copyOf(bytes.array(), length);
            return () -> ByteBuffer.wrap(copy);
        }
        try {
            long start = file.position();
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
            return () -> load(file, start, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ByteBuffer load(FileChannel from, long start, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            while (bytes.hasRemaining()) {
                if (from.read(bytes, start + bytes.position()) < 0) {
                    throw new EOFException("a temporary file is cut short");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.flip();
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
