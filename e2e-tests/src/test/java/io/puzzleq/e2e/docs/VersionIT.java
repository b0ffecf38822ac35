package io.puzzleq.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class VersionIT {
    @Test
    void theCommandTheChartTheChangelogAndTheDocsGiveTheBuildsVersion() throws Exception {
        String version = System.getProperty("puzzleq.version");
        try (Sandbox sandbox = new Sandbox()) {
            assertThat(sandbox.puzzleq("--version").expect(0).out()).isEqualTo("puzzleq " + version + "\n");
        }
        assertThat(Files.readAllLines(Path.of("../deploy/helm/puzzleq/Chart.yaml")))
                .contains("version: " + version, "appVersion: " + version);
        assertThat(Files.readAllLines(Path.of("../CHANGELOG.md")).stream()
                        .filter(line -> line.startsWith("## "))
                        .findFirst())
                .hasValue("## " + version);
        assertThat(Files.readAllLines(Path.of("../clients/python/pyproject.toml")))
                .contains("version = \"" + version + "\"");
        assertThat(Path.of("../docs/guides/library.md")).content().contains("<version>" + version + "</version>");
    }
}
