package io.puzzleq.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Follows the page on measuring regions, with real NumPy and Pillow. A text block is the output of the step before it. */
@Tag("faults")
class RegionsGuideIT {
    private static final Pattern STEP = Pattern.compile("```(python|sh)\n([^`]*)```(?:\n\n```text\n([^`]*)```)?");

    @Test
    void eachStepPrintsWhatItSays() throws Exception {
        List<MatchResult> steps = STEP.matcher(Files.readString(Path.of("../docs/guides/regions.md")))
                .results()
                .toList();
        assertThat(steps).hasSize(5);
        try (Sandbox sandbox = new Sandbox()) {
            Files.createSymbolicLink(sandbox.path("puzzleq"), Path.of(Sandbox.launcher()));
            for (MatchResult step : steps) {
                String shell = step.group(1).equals("sh") ? "sh" : System.getProperty("python", "/usr/bin/python3");
                assertThat(sandbox.start(List.of(shell, "-c", step.group(2)))
                                .expect(0)
                                .out())
                        .as(step.group(2))
                        .isEqualTo(step.group(3) == null ? "" : step.group(3));
            }
        }
    }
}
