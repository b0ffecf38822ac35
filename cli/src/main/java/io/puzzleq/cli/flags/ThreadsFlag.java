package io.puzzleq.cli.flags;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How many jobs are solved at once. */
public final class ThreadsFlag {
    private static final int MAX_THREADS = 1024;

    /** Each thread needs this much heap for the largest grid's records. */
    private static final long HEAP_PER_THREAD = 100 << 20;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description =
                    "Jobs solved at once, in each lane of a worker. Default: the number of cores, if the heap allows.")
    private int threads = (int) Math.max(
            1,
            Math.min(
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.getRuntime().maxMemory() / HEAP_PER_THREAD));

    public int count() {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new ParameterException(command.commandLine(), "--threads is 1 to " + MAX_THREADS);
        }
        return threads;
    }
}
