package io.puzzleq.files.read.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.files.SolveFixture;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonFilesTest {
    private static final String JOB =
            "{\"id\":\"a}\\\"\",\"kind\":\"donut\",\"grid\":[\"01\",\"10\"],\"meta\":{\"k\":[{}]}}";

    private static String answers(String text) throws Exception {
        return SolveFixture.answers(SolveFixture.results(text, SolveFixture.options("")));
    }

    @Test
    void aLineBrokenAnywhereInvalidatesOnlyItself() throws Exception {
        List<String> broken = new ArrayList<>(List.of("hello", "[1,2]", "42", "}", "\"text", JOB + "}", JOB + " x"));
        for (int at = 1; at < JOB.length(); at++) {
            broken.add(JOB.substring(0, at));
        }
        for (int at : new int[] {0, 1, 4, 5, 12, JOB.indexOf('['), JOB.indexOf(']'), JOB.length() - 1}) {
            broken.add(JOB.substring(0, at) + JOB.substring(at + 1));
        }
        for (String line : broken) {
            assertThat(answers(JOB + "\n" + line + "\n" + JOB + "\n" + line))
                    .as(line)
                    .isEqualTo("2 invalid 2 invalid");
            assertThat(answers(line + "\n" + line + "\n" + JOB)).as(line).isEqualTo("invalid invalid 2");
        }
    }

    @Test
    void arraysAndPrettyPrintingInAnyLayout() throws Exception {
        JsonNode job = SolveFixture.MAPPER.readTree(JOB);
        String pretty = job.toPrettyString();
        String array = SolveFixture.MAPPER.createArrayNode().add(job).add(job).toPrettyString();
        for (String text : List.of(
                "[" + JOB + "," + JOB + "]",
                "[\n" + JOB + ",\n" + JOB + ",\n]\n",
                JOB + JOB,
                JOB + ",\n" + JOB,
                pretty + "\n" + pretty,
                array,
                array.replaceAll("\n +", "\n"),
                (pretty + "\n\n" + JOB).replace("  ", "\u00A0 "),
                "[" + JOB + "]\n[]\n[" + JOB + "]",
                JOB + "\n\uFEFF" + JOB)) {
            assertThat(answers(text)).as(text).isEqualTo("2 2");
        }
        assertThat(answers("[" + JOB + ",7,null," + JOB + "]")).isEqualTo("2 invalid invalid 2");
        assertThat(answers(pretty.replace("\"kind\"", "\"kind") + "\n" + pretty))
                .isEqualTo("invalid 2");
    }

    @Test
    void anArrayThatIsCutShortSaysSo() throws Exception {
        assertThat(answers("[" + JOB + ",")).isEqualTo("2 invalid");
        assertThat(answers("[" + JOB + "," + JOB.substring(0, 20))).isEqualTo("2 invalid");
    }

    @Test
    void aSyntaxErrorNamesItsOwnLine() throws Exception {
        JsonNode result = SolveFixture.results("\n{\n \"id\": 1,\n\n \"kind\": donut\n}", SolveFixture.options(""))
                .get(0);
        assertThat(result.at("/error/message").asText())
                .startsWith("f:5: bad JSON")
                .contains("donut");
    }

    @Test
    void bytesThatAreNotUtf8NeverChangeAnIdSilently() throws Exception {
        byte[] latin = (JOB.replace("a}", "café") + "\n" + JOB).getBytes(StandardCharsets.ISO_8859_1);
        List<JsonNode> results = SolveFixture.results(new ByteArrayInputStream(latin), SolveFixture.options(""));
        assertThat(SolveFixture.answers(results)).isEqualTo("invalid 2");
        assertThat(results.get(0).toString()).contains("save the file as UTF-8");
        assertThat(answers(JOB.replace("a}", "\uD83D\uDC80"))).isEqualTo("2");
    }

    @Test
    void aJobTooLargeToBufferIsStreamed() throws Exception {
        String rows = ("\"" + "01".repeat(1500) + "\",").repeat(1500);
        String large = "{\"kind\":\"donut\",\"grid\":[" + rows + "\"" + "01".repeat(1500) + "\"]}\n";
        assertThat(answers(large + JOB + "\n" + large.replace("[", "[\"0\",") + JOB))
                .isEqualTo("1500 2 invalid 2");
    }

    @Test
    void foldersAreReadInNameOrderAndGzipIsOpened(@TempDir Path dir) throws Exception {
        Files.writeString(dir.resolve("b.txt"), "1 1\n1");
        Files.writeString(dir.resolve(".hidden"), "junk");
        for (int member = 0; member < 2; member++) {
            try (OutputStream out = new GZIPOutputStream(
                    Files.newOutputStream(dir.resolve("a.gz"), StandardOpenOption.CREATE, StandardOpenOption.APPEND))) {
                out.write((JOB + "\n").getBytes(UTF_8));
            }
        }
        try (InputFiles files =
                new InputFiles(List.of(dir.toString()), InputStream.nullInputStream(), SolveFixture.options(""))) {
            assertThat(Stream.of(files.next(), files.next(), files.next())
                            .map(job -> job.parse().identity().id().text()))
                    .containsExactly("a}\"", "a}\"", dir.resolve("b.txt") + "#1");
            assertThat(files.next()).isNull();
        }
        byte[] gzip = Files.readAllBytes(dir.resolve("a.gz"));
        InputFiles cut = new InputFiles(List.of(), new ByteArrayInputStream(gzip, 0, 30), SolveFixture.options(""));
        assertThatThrownBy(cut::next).hasMessage("-: the file is cut short");
    }

    @Test
    void aCommentOrAFenceAroundPrettyPrintedJobsIsSkipped() throws Exception {
        String pretty = SolveFixture.MAPPER.readTree(JOB).toPrettyString();
        for (String jobs : List.of(pretty, "[" + pretty + "]", "[\n" + pretty.indent(2) + "]")) {
            assertThat(answers("// levels\n" + jobs)).as(jobs).isEqualTo("2");
            assertThat(answers("```json\n" + jobs + "\n```\n")).as(jobs).isEqualTo("2");
        }
    }

    @Test
    void aFieldNameThatIsNotUtf8IsNotEchoed() throws Exception {
        ReadOptions foreign = SolveFixture.options("--grid-field grid");
        for (String field : List.of("\"meta\":{\"a\":{\"café\":1}}", "\"café\":1")) {
            String job = "{\"kind\":\"donut\",\"grid\":\"0\"," + field + "}";
            assertThat(SolveFixture.results(job, foreign))
                    .singleElement()
                    .asString()
                    .contains("café");
            assertThat(SolveFixture.results(
                            new ByteArrayInputStream(job.getBytes(StandardCharsets.ISO_8859_1)), foreign))
                    .singleElement()
                    .asString()
                    .contains("bad-json", "not UTF-8")
                    .doesNotContain("meta");
        }
    }
}
