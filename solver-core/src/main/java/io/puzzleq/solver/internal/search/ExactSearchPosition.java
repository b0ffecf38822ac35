package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.checkpoint.StateCodec;

/** The part of an exact search that a checkpoint holds. It means the same with any heap and any number of threads. */
final class ExactSearchPosition {
    /** How far one {@link ClassPairEnumerator} has come. */
    static final class Frontier {
        /** Every solution whose weight on the pair is below this has been offered. */
        int weight;

        /** So have those of this many of the tasks at that weight. */
        long tasksDone;

        /** The work that went into the lower weights. */
        long work;

        private void transfer(StateCodec codec) {
            weight = codec.transfer(weight);
            tasksDone = codec.transfer(tasksDone);
            work = codec.transfer(work);
        }
    }

    final ScanPosition scan = new ScanPosition();
    final Frontier diagonal = new Frontier();
    final Frontier mixed = new Frontier();
    boolean started;
    boolean found;
    long shortestChoice;

    /** The ceiling, until a choice is found. */
    volatile int shortestWeight;

    int lowerBound;

    /** How long the parity search's lists have had to be. */
    long listCapacity;

    void transfer(StateCodec codec) {
        scan.transfer(codec);
        diagonal.transfer(codec);
        mixed.transfer(codec);
        started = codec.transfer(started);
        found = codec.transfer(found);
        shortestChoice = codec.transfer(shortestChoice);
        shortestWeight = codec.transfer(shortestWeight);
        lowerBound = codec.transfer(lowerBound);
        listCapacity = codec.transfer(listCapacity);
    }
}
