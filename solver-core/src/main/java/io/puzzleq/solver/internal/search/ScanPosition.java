package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.checkpoint.StateCodec;
import java.util.OptionalDouble;

/** How far a {@link WalshHadamardScan} has come. A block that a helper thread still holds is not yet done. */
public final class ScanPosition {
    long blocksDone;

    /** This is 0 until a scan of several blocks has begun. */
    long blocks;

    public void transfer(StateCodec codec) {
        blocksDone = codec.transfer(blocksDone);
        blocks = codec.transfer(blocks);
    }

    public OptionalDouble shareDone() {
        return blocks == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) blocksDone / blocks);
    }
}
