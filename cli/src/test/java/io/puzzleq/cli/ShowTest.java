package io.puzzleq.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShowTest {
    private static final String JOBS = """
            {"id":"../../\\u001b[2J","kind":"donut","grid":"0110|1111|1001","wrap":"horizontal"}
            {"kind":"lights-out","grid":"110|100|000"}
            {"kind":"lights-out","grid":"10"}
            """;

    @Test
    void withoutColourTheGlyphsTellAll() {
        CommandRun call = CommandRun.of(JOBS, "show");
        assertThat(call.out())
                .doesNotContain("\033")
                .contains(
                        "../../\\u001b[2J: 2 regions\n a#### a\n########\n## b b##\n",
                        "job 1: 1 press\nO*O . \nO . . \n",
                        "job 2: no solution\nO!.!\n");
        assertThat(call.status()).isZero();
    }

    @Test
    void filesAreNamedByPlaceAndLargeGridsAreScaledDown(@TempDir Path dir) throws IOException {
        String large = CommandRun.of("", "generate", "--kind", "donut", "--size", "10x6000")
                .out();
        assertThat(CommandRun.of(
                                JOBS + large,
                                "show",
                                "--png",
                                dir.resolve("out").toString())
                        .status())
                .isZero();
        assertThat(dir.resolve("out").toFile().list())
                .containsExactlyInAnyOrder("000000.png", "000001.png", "000002.png", "000003.png");
        var map = ImageIO.read(dir.resolve("out/000000.png").toFile());
        assertThat(map.getRGB(16, 16))
                .as("one region across the seam")
                .isEqualTo(map.getRGB(112, 16))
                .isNotIn(map.getRGB(48, 16), map.getRGB(48, 80));
        assertThat(ImageIO.read(dir.resolve("out/000003.png").toFile()).getWidth())
                .isEqualTo(2000);
        assertThat(CommandRun.of(large, "show").out()).contains("one in 150 rows and columns");
    }
}
