package io.puzzleq.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.files.SolveFixture;
import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads scans as laboratories save them. */
class ScanFilesTest {
    private static final Path RESOURCES = Path.of("src/test/resources");
    private static final String VOLUME = "--kind volume --wrap none --open 1 ";

    private final List<String> notes = new ArrayList<>();

    @TempDir
    Path folder;

    private List<JsonNode> solve(String flags, Path... files) throws Exception {
        ReadOptions options = SolveFixture.options(flags.replace("--stack", ""), notes);
        try (InputFiles input = new InputFiles(
                Stream.of(files).map(Path::toString).toList(),
                flags.contains("--stack"),
                InputStream.nullInputStream(),
                options)) {
            return SolveFixture.results(input);
        }
    }

    private String refusal(String flags, Path... files) {
        return SolveFixture.inputError(() -> solve(flags, files));
    }

    private static Path scan(String name) {
        return RESOURCES.resolve("cases/scans").resolve(name);
    }

    private Path save(String name, String latin1) throws IOException {
        return Files.writeString(folder.resolve(name), latin1, StandardCharsets.ISO_8859_1);
    }

    static Stream<Arguments> knownScans() throws IOException {
        return Files.readAllLines(RESOURCES.resolve("cases/scans.tsv")).stream()
                .skip(1)
                .map(line -> Arguments.of((Object[]) line.split("\t")));
    }

    @ParameterizedTest
    @MethodSource("knownScans")
    void eachKindOfFileGivesItsAnswer(String file, String flags, String answers) throws Exception {
        if (answers.equals("refused")) {
            assertThat(refusal(flags, scan(file))).containsPattern("--(size|dtype|open|wrap)|VTK");
        } else {
            assertThat(SolveFixture.answers(solve(flags, scan(file)))).isEqualTo(answers);
            assertThat(notes).isEmpty();
        }
    }

    static Stream<Path> savedByLibraries() throws IOException {
        try (Stream<Path> files = Files.list(RESOURCES.resolve("formats"))) {
            return files
                    .filter(file -> file.toString().matches(".*_[-0-9.]+\\.(tif|mha|mhd|nrrd|nhdr|npz)"))
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("savedByLibraries")
    void eachCellIsWhatWasSaved(Path file) throws Exception {
        JsonNode labels = solve(VOLUME + "--labels", RESOURCES.resolve("formats/cells.npy"))
                .get(0)
                .get("labels");
        String threshold = file.toString().replaceAll(".*_|\\.[a-z]+$", "");
        assertThat(solve(VOLUME + "--labels --threshold " + threshold, file))
                .hasSize(file.toString().contains("twice") ? 2 : 1)
                .allSatisfy(result -> assertThat(result.path("labels"))
                        .as(result.path("error").toString())
                        .isEqualTo(labels));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pores.npz", "pores.nrrd", "big.tif", "two-volumes.tif"})
    void aFileThatIsCutShortNeverGivesOtherAnswers(String name) throws Exception {
        byte[] whole = Files.readAllBytes(scan(name));
        String answers = SolveFixture.answers(solve(VOLUME, scan(name)));
        for (int length = 8; length < whole.length; length += 3) {
            try {
                assertThat(SolveFixture.answers(
                                solve(VOLUME, Files.write(folder.resolve(name), Arrays.copyOf(whole, length)))))
                        .as("cut at " + length)
                        .isEqualTo(answers);
            } catch (InputException refused) {
                assertThat(refused).hasMessageContaining(name);
            }
        }
    }

    @Test
    void aBlankSliceIsReadHoweverSmallItsFile() throws Exception {
        assertThat(SolveFixture.answers(
                        solve("--kind donut --wrap none --open 0", RESOURCES.resolve("formats/blank.tif"))))
                .isEqualTo("1");
    }

    @Test
    void aMissingFlagIsNamedWithTheValuesThatTheFileHolds() {
        assertThat(refusal("--kind volume", scan("big.tif")))
                .contains("0 (90.0 %) and 255 (10.0 %)", "--wrap none", "--phase V", "--open 1");
        assertThat(refusal("--kind volume --wrap none", scan("three-phases.tif")))
                .containsPattern("0 .*, 85 .* and 170 ")
                .endsWith("--phase V or --phase A:B");
        assertThat(refusal("--kind volume --open 1", scan("slices"))).endsWith("--wrap none or --wrap all");
        assertThat(refusal("--kind volume", scan("pores.npz"))).doesNotContain("--wrap");
        assertThat(refusal("--kind volume --phase 1 --open 0", scan("pores.npz")))
                .contains("leave out --open 0");
    }

    @Test
    void aWrongLengthIsRefusedWithBothNumbersFromAFileOrAStream() throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            Files.copy(scan("sixteen-bit.raw"), out);
        }
        Path zipped = Files.write(folder.resolve("a.raw.gz"), packed.toByteArray());
        for (Path file : List.of(scan("sixteen-bit.raw"), zipped)) {
            assertThat(SolveFixture.answers(solve(VOLUME + "--size 3x4x5 --dtype <u2", file)))
                    .isEqualTo("3");
            assertThat(refusal(VOLUME + "--size 3x4x5", file)).contains("takes 60 bytes, and the file has 120");
            assertThat(refusal(VOLUME + "--size 7x4x5", file)).contains("takes 140 bytes, and the file has 120");
        }
    }

    @Test
    void onlyAHeaderThatTheUserNamesMayLeadToAnotherFile() throws Exception {
        Path data = scan("pores_5x4x3.raw").toAbsolutePath();
        for (String header : List.of(
                "\u00EF\u00BB\u00BFNDims = 3\r\nDimSize = 5 4 3\r\nElementType = MET_UCHAR\r\nHeaderSize = -1\r\nElementDataFile = "
                        + data,
                "NRRD0004\ntype: unsigned char\ndimension: 3\nsizes: 5 4 3\nencoding: raw\ndatafile: " + data + "\n")) {
            Path file = save("header", header);
            assertThat(SolveFixture.answers(solve(VOLUME, file))).isEqualTo("3");
            assertThat(SolveFixture.inputError(() -> SolveFixture.results(
                            new ByteArrayInputStream(Files.readAllBytes(file)), SolveFixture.options(VOLUME))))
                    .contains("not opened for an upload");
        }
    }

    @Test
    void aHeaderPastTheLimitsIsRefusedWithoutItsValues() throws Exception {
        String header = "NRRD0004\ntype: uchar\ndimension: 3\nsizes: %s\nencoding: gzip\n\n";
        assertThat(solve(VOLUME, save("huge", header.formatted("10000 10000 10001")))
                        .get(0)
                        .toString())
                .contains("too-large", "1,000,000,000,000 cells");
        assertThat(SolveFixture.inputError(() -> SolveFixture.parsedJobs(
                        new ByteArrayInputStream(header.formatted("600 600 600").getBytes(UTF_8)),
                        SolveFixture.options(VOLUME))))
                .contains("200,000,000 cells", "puzzleq solve takes it");
    }

    @Test
    void slicesGoInNaturalOrderAndAnOddOneIsNamed() throws Exception {
        String flags = VOLUME + "--size 1x3 --labels ";
        Path[] slices = {save("s10.raw", "\0\0\1"), save("S2.raw", "\0\1\0"), save("s01.raw", "\1\0\0")};
        save("scan.log", "Voxel size = 2 um");
        for (List<JsonNode> results : List.of(solve(flags, folder), solve(flags + "--stack", slices))) {
            assertThat(results)
                    .singleElement()
                    .satisfies(
                            result -> assertThat(result.get("labels")).hasToString("[[[1,0,0]],[[0,2,0]],[[0,0,3]]]"));
        }
        assertThat(notes).anyMatch(note -> note.matches(".*left out.*scan.log"));
        save("s3.raw", "\1\1\1");
        solve(flags + "--dtype uint8", folder);
        assertThat(notes).last().asString().contains("out of step at", "s10.raw");
        Path preview = save("preview.raw", "\1\1\1");
        assertThat(refusal(flags, folder)).contains("preview.raw: this is not named like");
        Files.delete(preview);
        Path link = Files.createSymbolicLink(folder.resolve("s4.raw"), folder.resolve("not-fetched"));
        assertThat(refusal(flags, folder)).contains("s4.raw: no such file");
        Files.delete(link);
        save("s3.raw", "");
        assertThat(refusal(flags, folder)).contains("s3.raw");

        assertThat(solve(VOLUME + "--stack", scan("slices/1.png"), scan("predictor.tif"))
                        .get(0)
                        .at("/error/message")
                        .asText())
                .containsPattern("1.png: this slice is \\d+x\\d+, and .*predictor.tif is");
    }

    @Test
    void aFolderOfVolumesIsStillOneJobForEach() throws Exception {
        for (String name : List.of("big.tif", "pores.mhd", "pores_5x4x3.raw", "pores.npz")) {
            Files.copy(scan(name), folder.resolve(name.replace("_5x4x3", "")));
        }
        save("pores.mhd", Files.readString(scan("pores.mhd")).replace("_5x4x3", ""));
        assertThat(SolveFixture.answers(solve(VOLUME, folder))).isEqualTo("3 3 3");
    }

    /** This volume is large enough to be streamed, and the next job must wait for it. */
    @Test
    void aStreamedVolumeGivesWhatOneInMemoryDoes() throws Exception {
        byte[] values = new byte[65 << 18];
        Random random = new Random(1);
        for (int cell = 0; cell < values.length; cell += 1 + random.nextInt(20)) {
            values[cell] = (byte) 255;
        }
        Path file = Files.write(folder.resolve("f"), values);
        String flags = "--kind volume --wrap depth --open 1 --size 65x512x512 --detail --regions 5 --min-size 2";
        Job inMemory = (Job) SolveFixture.parsedJobs(new ByteArrayInputStream(values), SolveFixture.options(flags))
                .get(0);
        JsonNode expected = SolveFixture.MAPPER.readTree(new ResultEncoder()
                .encode(
                        Result.ok(inMemory.identity(), inMemory.puzzle().solve(SolveResources.singleThreaded(0))),
                        null,
                        0));
        List<JsonNode> results = solve(flags, file, scan("pores.npz"));
        assertThat(results).hasSize(2);
        assertThat(((ObjectNode) results.get(0)).put("id", "f#1")).isEqualTo(expected);

        values[values.length / 2] = 7;
        assertThat(solve(flags, Files.write(file, values))
                        .get(0)
                        .at("/error/message")
                        .asText())
                .contains("f: layer 33, row 257, cell 1 is neither 0 nor 255", "--threshold");
        assertThat(SolveFixture.inputError(() -> SolveFixture.results(
                        new ByteArrayInputStream(new byte[(65 << 18) - 1]), SolveFixture.options(flags))))
                .contains("the file has 17,039,359");
    }

    @Test
    void theMeasuresAreThoseOfTheirDefinitions() throws Exception {
        List<JsonNode> results = solve("", RESOURCES.resolve("cases/measures.jsonl"));
        List<JsonNode> expected = SolveFixture.MAPPER
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(SolveFixture.resource("cases/measures-expected.jsonl"))
                .readAll();
        assertThat(results)
                .zipSatisfy(
                        expected,
                        (result, fields) -> assertThat(result.properties()).containsAll(fields.properties()));
        assertThat(results.get(1).toString()).contains("\"shape\":[3,3,3]", "\"porosity\":0.3333333333333333");
    }
}
