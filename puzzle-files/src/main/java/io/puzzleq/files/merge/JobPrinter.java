package io.puzzleq.files.merge;

import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.Part;
import java.io.IOException;
import java.io.OutputStream;

/** Prints jobs as parts, or whole. For one thread. */
public final class JobPrinter {

    private final JobEncoder encoder = new JobEncoder();
    private final OutputStream out;

    public JobPrinter(OutputStream out) {
        this.out = out;
    }

    public void printWhole(Job job) throws IOException {
        printLine(encoder.encodeForPeople(job));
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
