package io.puzzleq.files.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.merge.MergeScenario;
import io.puzzleq.files.print.OutputFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;

/**
 * Any text is merged or refused, and a scenario that the same bytes seed merges as its model says. Run:
 * {@code puzzle-files/fuzz MergeFuzzer}.
 */
public final class MergeFuzzer {
    private MergeFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        MergeScenario.isRefused(
                new String(data, UTF_8), OutputFormat.values()[data.length % OutputFormat.values().length]);
        MergeScenario scenario = new MergeScenario(new Random(Arrays.hashCode(data)));
        scenario.checkAgainstModel();
        scenario.checkWithDamage();
    }
}
