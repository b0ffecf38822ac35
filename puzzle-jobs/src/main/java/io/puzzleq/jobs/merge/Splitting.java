package io.puzzleq.jobs.merge;

import io.puzzleq.jobs.Job;
import io.puzzleq.jobs.Part;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.sample.Sample;
import java.io.IOException;
import java.io.OutputStream;

/** Prints jobs as parts, or whole. For one thread. */
public final class Splitting {
    private static final int PACKED_ABOVE_CELLS = 4096;

    private final JobEncoder encoder = new JobEncoder();
    private final OutputStream out;

    public Splitting(OutputStream out) {
        this.out = out;
    }

    public void printWhole(Job job) throws IOException {
        boolean large = !(job.puzzle() instanceof Sample)
                && job.puzzle().grid().rows() * job.puzzle().grid().cols() > PACKED_ABOVE_CELLS;
        printLine(encoder.encode(job, large));
    }

    public void printLine(byte[] job) throws IOException {
        out.write(job);
        out.write('\n');
    }

    /** @param place of the job in its input, from 0 */
    public void printParts(Job job, long place, int n) throws IOException {
        String whole = place + "-" + encoder.hash(job);
        for (int k = 0; k < n; k++) {
            printWhole(job.part(new Part(k, n, whole)));
        }
    }
}
