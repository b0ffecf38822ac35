package io.puzzleq.cli.output;

import io.puzzleq.jobs.error.JobError;

/** Says on stderr why jobs are broken, up to a screenful. */
public final class JobErrorPrinter {
    private static final int SHOWN = 20;

    private final Terminal terminal;
    private long count;

    public JobErrorPrinter(Terminal terminal) {
        this.terminal = terminal;
    }

    public void add(JobError problem) {
        if (++count <= SHOWN) {
            terminal.report(problem.message());
        } else if (count == SHOWN + 1) {
            terminal.report("more jobs are broken; each one's result has its message");
        }
    }
}
