package io.puzzleq.files.merge;

import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.Part;
import java.io.IOException;
import java.io.OutputStream;

/** Prints jobs, either split into parts or as they are. For one thread. */
public final class JobPrinter {

    private final JobEncoder encoder = new JobEncoder();
    private final OutputStream out;

    public JobPrinter(OutputStream out) {
        this.out = out;
    }

    public void printJob(Job job) throws IOException {
        printLine(encoder.encodeReadable(job));
    }

    public void printLine(byte[] job) throws IOException {
        out.write(job);
        out.write('\n');
    }

    /** @param place the job's index in its input */
    public void printParts(Job job, long place, int n) throws IOException {
        String whole = place + "-" + encoder.hash(job);
        for (int k = 0; k < n; k++) {
            printJob(job.part(new Part(k, n, whole)));
        }
    }
}
