package io.puzzleq.cli.output;

import io.puzzleq.jobs.error.JobError;

/** Prints why jobs are invalid on stderr, up to a screenful. */
public final class JobErrorPrinter {
    private static final int MAX_SHOWN = 20;

    private final Terminal terminal;
    private long count;

    public JobErrorPrinter(Terminal terminal) {
        this.terminal = terminal;
    }

    public void add(JobError error) {
        if (++count <= MAX_SHOWN) {
            terminal.report(error.message());
        } else if (count == MAX_SHOWN + 1) {
            terminal.report("more jobs are broken; each one's result has its message");
        }
    }
}
