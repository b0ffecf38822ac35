package io.puzzleq.files.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.SolveFixture;
import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.InputFormat;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks that any file gives jobs or a clear error. The first two bytes pick the flags. Run: {@code puzzle-files/fuzz
 * ReaderFuzzer}.
 */
public final class ReaderFuzzer {
    private static final String VALID_JOB = "{\"kind\":\"donut\",\"grid\":\"0\"}";
    private static final List<String> FLAGS = List.of(
            "kind=donut",
            "kind=lights-out",
            "gridField=board",
            "symbols= #",
            "size=2x2",
            "oneBoard=true",
            "idField=name",
            "jobsAt=/a",
            "threshold=1",
            "symbols=ab");

    private ReaderFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        if (data.length < 2) {
            return;
        }
        Map<String, String> flags = new HashMap<>(
                Map.of("format", InputFormat.values()[(data[0] & 0xFF) % InputFormat.values().length].name()));
        for (int bit = 0; bit < FLAGS.size(); bit++) {
            String[] flag = FLAGS.get(bit).split("=");
            if (((data[1] & 0xFF | (data[0] & 0xE0) << 3) >> bit & 1) != 0) {
                flags.put(flag[0], flag[1]);
            }
        }
        // Setting the bits of both kinds selects the third kind.
        if (flags.containsKey("kind") && (data[1] & 3) == 3) {
            flags.put("kind", "volume");
            flags.computeIfPresent("size", (name, size) -> data.length % 2 == 0 ? size : "2x1x2");
        }
        // Without these, no scan would be read past its header.
        if (data.length % 8 != 0) {
            flags.putAll(Map.of("open", "1", "wrap", "none"));
        }
        ReadOptions options = ReadOptions.of(flags, SolveFixture.FLAGS, note -> {});
        try (InputFiles files =
                new InputFiles(List.of(), new ByteArrayInputStream(data, 2, data.length - 2), options)) {
            for (PendingJob job = files.next(); job != null; job = files.next()) {
                ParsedJob parsed = job.parse();
                DecoderFuzzer.check(parsed);
                if (parsed instanceof RejectedJob rejected) {
                    checkDeadLetter(rejected, options);
                }
            }
        } catch (InputException e) {
            boolean lacksCause = e.getMessage().endsWith("null") && !new String(data, UTF_8).contains("null");
            DecoderFuzzer.require(e.getMessage().matches("(?s)-[:/].*") && !lacksCause, e.getMessage());
        }
    }

    /** Between two valid jobs, each copy of the dead letter must read as one job that is still invalid. */
    private static void checkDeadLetter(RejectedJob rejected, ReadOptions options) throws IOException {
        byte[] letter = SolveFixture.deadLetter(rejected, options);
        String text = new String(letter, ISO_8859_1);
        List<ParsedJob> again = SolveFixture.parsedJobs(
                new ByteArrayInputStream(
                        String.join("\n", VALID_JOB, text, text, VALID_JOB).getBytes(ISO_8859_1)),
                ReadOptions.NONE);
        DecoderFuzzer.require(
                again.stream().map(Job.class::isInstance).toList().equals(List.of(true, false, false, true)), text);
    }
}
