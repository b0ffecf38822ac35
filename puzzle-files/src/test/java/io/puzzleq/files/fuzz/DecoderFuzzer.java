package io.puzzleq.files.fuzz;

import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.model.Result;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Checks that any record gives a job or a rejected job. Run: {@code puzzle-files/fuzz DecoderFuzzer}. */
public final class DecoderFuzzer {
    private DecoderFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        check(JobDecoder.STRICT.decode(ByteBuffer.wrap(data), line -> "-:1"));
    }

    /** A job must survive encoding and decoding, and a rejected job must become a result that names its location. */
    static void check(ParsedJob parsed) throws IOException {
        if (parsed instanceof Job job) {
            ParsedJob again =
                    JobDecoder.STRICT.decode(ByteBuffer.wrap(new JobEncoder().encode(job, true)), line -> "again");
            require(
                    again instanceof Job copy
                            && copy.puzzle().equals(job.puzzle())
                            && echoesTheSame(job.identity(), copy.identity()),
                    again);
        } else {
            JobError error = ((RejectedJob) parsed).error();
            ParsedResult result =
                    ParsedResult.parse(new ResultEncoder().encode(Result.error(parsed.identity(), error), "b", 0));
            require(error.equals(result.error()) && echoesTheSame(parsed.identity(), result.identity()), result);
            require(
                    error.message().startsWith("-:") && error.message().chars().noneMatch(Character::isISOControl),
                    error);
        }
    }

    private static boolean echoesTheSame(JobIdentity a, JobIdentity b) {
        return Objects.equals(a.meta(), b.meta())
                && Objects.equals(a.id() == null ? null : a.id().text(), b.id() == null ? null : b.id().text());
    }

    static void require(boolean condition, Object evidence) {
        if (!condition) {
            throw new AssertionError(evidence);
        }
    }
}
