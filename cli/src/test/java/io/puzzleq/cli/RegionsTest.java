package io.puzzleq.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.solver.Axis;
import io.puzzleq.solver.RegionFinder;
import io.puzzleq.solver.Volume;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegionsTest {
    private static final String JOBS = """
    {"id":"=map","kind":"donut","grid":"0110|1111|0111","regions":5}
    {"kind":"donut","grid":"0|00"}
    {"kind":"volume","grid":["01|11","01|10"],"wrap":["depth"],"regions":1,"labels":true}
    {"kind":"lights-out","grid":"1"}
    """;

    @TempDir
    Path dir;

    @Test
    void aRowForEachListedRegionAndForEachBrokenJob() {
        CommandRun call = CommandRun.of(JOBS, "solve", "--output", "regions");
        assertThat(call.out().lines())
                .containsExactly(
                        "index,id,label,size,layerStart,layerExtent,layerCentroid,rowStart,rowExtent,rowCentroid,colStart,colExtent,colCentroid,windsInDepth,windsVertically,windsHorizontally,error,spansInDepth,spansVertically,spansHorizontally",
                        "0,'=map,1,3,,,,2,2,2.6666666666666665,3,2,3.6666666666666665,,false,false,,,,",
                        "1,,,,,,,,,,,,,,,,\"'-:2: row 2 has 2 cells, row 1 has 1\",,,",
                        "2,,1,2,,,,0,1,0.0,0,1,0.0,true,false,false,,,false,false");
        assertThat(call.status()).isEqualTo(1);
        assertThat(CommandRun.of("1 1\n0", "solve", "--output", "regions").err())
                .contains("--regions N");
    }

    private static void assertHolds(Path file, String shape, int... labels) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        int start = 10 + bytes.getShort(8);
        assertThat(start % 64).isZero();
        assertThat(new String(bytes.array(), 0, start, ISO_8859_1))
                .startsWith("\u0093NUMPY\1\0")
                .contains("{'descr': '<i4', 'fortran_order': False, 'shape': (" + shape + "), }")
                .endsWith(" \n");
        assertThat(bytes.position(start).asIntBuffer().mismatch(IntBuffer.wrap(labels)))
                .isEqualTo(-1);
    }

    @Test
    void solveWritesLabelsForEveryJobAndOtherCommandsForResultsThatHaveThem() throws IOException {
        String results = CommandRun.of(
                        JOBS, "solve", "--labels-npy", dir.resolve("all").toString())
                .out();
        assertThat(results).isEqualTo(CommandRun.of(JOBS, "solve").out());
        assertThat(dir.resolve("all").toFile().list()).containsExactlyInAnyOrder("000000.npy", "000002.npy");
        assertHolds(dir.resolve("all/000000.npy"), "3, 4", 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0);
        assertHolds(dir.resolve("all/000002.npy"), "2, 2, 2", 1, 0, 0, 0, 1, 0, 0, 2);

        CommandRun.of(results, "merge", "--labels-npy", dir.resolve("some").toString());
        assertThat(dir.resolve("some").toFile().list()).containsExactly("000002.npy");
        assertThat(dir.resolve("some/000002.npy")).hasSameBinaryContentAs(dir.resolve("all/000002.npy"));
    }

    @Test
    void labelsThatAreTooManyForAResultStillGetTheirFile() throws IOException {
        String job = CommandRun.of("", "generate", "--kind", "volume", "--size", "65x256x256")
                .out();
        assertThat(CommandRun.of(job, "solve", "--labels").out()).contains("too-large", "--labels-npy");
        assertThat(CommandRun.of(job, "solve", "--labels", "--labels-npy", dir.toString())
                        .out())
                .contains("\"ok\"")
                .doesNotContain("labels");
        Volume volume = ((Job) JobDecoder.STRICT.decode(job.getBytes(UTF_8), line -> ""))
                .puzzle()
                .board()
                .layers();
        assertHolds(
                dir.resolve("000000.npy"),
                "65, 256, 256",
                RegionFinder.of(EnumSet.allOf(Axis.class), 6, 0).labels(volume));
    }

    @Test
    void anEarlierRunsLabelsAreDeletedAndNobodyElsesFiles() throws IOException {
        CommandRun.of(JOBS, "solve", "--labels-npy", dir.toString());
        Files.writeString(dir.resolve("notes.npy"), "");
        assertThat(CommandRun.of(
                                "",
                                "solve",
                                "--labels-npy",
                                dir.toString(),
                                dir.resolve("000002.npy").toString())
                        .err())
                .contains("input too");
        assertThat(dir.resolve("000002.npy")).exists();
        CommandRun.of(
                "{\"kind\":\"donut\",\"grid\":[\"2\"]}\n{\"kind\":\"donut\",\"grid\":[\"0\"]}",
                "solve",
                "--labels-npy",
                dir.toString());
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("000001.npy", "notes.npy");

        Files.writeString(
                dir.resolve("000007.npy"),
                Files.readString(dir.resolve("000001.npy"), ISO_8859_1).replace('\t', ' '),
                ISO_8859_1);
        assertThat(CommandRun.of(JOBS, "solve", "--labels-npy", dir.toString()).err())
                .contains("000007.npy is named like a label file");
        assertThat(dir.toFile().list()).hasSize(3);
    }

    @Test
    void aJobWhoseFileCannotBeWrittenFails() throws IOException {
        Files.createDirectories(dir.resolve("000000.npy/taken"));
        CommandRun call =
                CommandRun.of("1 1\n0\n1 1\n0", "solve", "--output", "answers", "--labels-npy", dir.toString());
        assertThat(call.out()).isEqualTo("failed\n1\n");
        assertThat(call.err()).contains("the labels can't be written");
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("000000.npy", "000001.npy");
    }

    @Test
    void showDrawsLayers() throws IOException {
        assertThat(CommandRun.of(JOBS, "show").out())
                .contains("job 2: 2 regions\nlayer 1 of 2\n a##\n####\nlayer 2 of 2\n a##\n## b\n");
        assertThat(CommandRun.of("{\"kind\":\"volume\",\"random\":{\"size\":\"100x2x2\"}}", "show")
                        .out())
                .contains("layer 100 of 100", "one in 3 layers");
        CommandRun.of(JOBS, "show", "--png", dir.toString());
        BufferedImage sheet = ImageIO.read(dir.resolve("000002.png").toFile());
        assertThat(sheet.getRGB(16, 16))
                .as("one region in both layers")
                .isEqualTo(sheet.getRGB(96, 16))
                .isNotIn(sheet.getRGB(48, 16), sheet.getRGB(128, 48));
    }
}
