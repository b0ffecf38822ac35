package io.puzzleq.cli.command;

import io.puzzleq.cli.flags.InputFlags;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Mixin;

/** A command that reads jobs from files, and needs no Kafka of the user's. */
public abstract class JobInputCommand extends BaseCommand {
    @Mixin
    protected InputFlags input = new InputFlags();

    /** Does something with one job of the input. */
    protected interface JobHandler<J extends ParsedJob> {
        void accept(J job, long index) throws IOException;
    }

    protected JobInputCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public final List<Parameter> parameters() {
        return ReadOptions.PARAMETERS;
    }

    /** Passes each job to one of the handlers, in input order, and returns the exit status. */
    protected final int forEachJob(ReadOptions options, JobHandler<Job> onValid, JobHandler<RejectedJob> onInvalid)
            throws IOException {
        int status = ExitStatus.OK;
        try (InputFiles jobs = input.open(terminal, options)) {
            long index = 0;
            for (PendingJob pending = jobs.next(); pending != null; pending = jobs.next(), index++) {
                ParsedJob parsed = pending.parse();
                if (parsed instanceof Job job) {
                    onValid.accept(job, index);
                } else {
                    onInvalid.accept((RejectedJob) parsed, index);
                    status = ExitStatus.SOME_JOB_NOT_OK;
                }
            }
        }
        options.noteIgnoredParameters();
        return status;
    }
}
