package io.puzzleq.files.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.files.SolveFixture;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TextFilesTest {
    static Stream<Arguments> knownFiles() throws IOException {
        return new String(SolveFixture.resource("cases/files.tsv"), UTF_8)
                .lines()
                .skip(1)
                .map(line -> Arguments.of((Object[]) line.split("\t")));
    }

    @ParameterizedTest
    @MethodSource("knownFiles")
    void filesAsPeopleSaveThem(String file, String flags, String answers) throws Exception {
        List<String> notes = new ArrayList<>();
        ReadOptions options = SolveFixture.options(flags, notes);
        InputStream in = new ByteArrayInputStream(SolveFixture.resource("cases/files/" + file));
        if (answers.equals("refused")) {
            assertThat(SolveFixture.inputError(() -> SolveFixture.results(in, options)))
                    .contains("--kind");
            return;
        }
        List<JsonNode> results = SolveFixture.results(in, options);
        assertThat(SolveFixture.answers(results) + (notes.isEmpty() || !answers.endsWith("noted") ? "" : " noted"))
                .isEqualTo(answers);
        assertThat(results)
                .filteredOn(result -> result.has("error"))
                .hasSize(Collections.frequency(List.of(answers.split(" ")), "invalid"))
                .allMatch(result -> result.at("/error/message").asText().matches("f:\\d+: .+"));
    }

    /** Shows each board as name=rows, with / for a line end on both sides. */
    private static String boards(String text, ReadOptions options) throws IOException {
        return SolveFixture.parsedJobs(
                        new ByteArrayInputStream(text.replace('/', '\n').getBytes(UTF_8)), options)
                .stream()
                .map(parsed -> (parsed.identity().id().form() == JobId.Form.POSITION
                                ? ""
                                : parsed.identity().id().text() + "=")
                        + (parsed instanceof Job job
                                ? job.puzzle().grid().toString().replace('\n', '/')
                                : "invalid"))
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            1 1/0 => 0
            1 1/0 1 => 11/01
            2/0 1/1 0 => 01/10
            1 2/1 1/1 1/0 => 11 0
            2 2//0 1//1 1/2 2/1 1/1 1 => 01/11 11/11
            2 2/0 1/1 1/1 0 => invalid
            2 3/0 1 1/1 3/1 1 1 => invalid 111
            3 2/0 1/1 2/0 1 => invalid
            0 1/1 2/0 1 => invalid
            0110/11/0110 => invalid
            011/01110/01110 => invalid
            0110/abcd/0110 => invalid
            0110/01l0/0110 => invalid
            0110/0110/oops! => invalid
            0110/01|0/0110 => invalid
            01|0/0110/0110 => invalid
            3 3/011/hello/110 => invalid
            My level/by me//011/110 => by me=011/110
            [Level 1]/011/110 => [Level 1]=011/110
            a1/011/110/end/b2/1/end => invalid b2=1
            top/01/10/end//other/1/END => top=01/10 other=1
            011/110//11/00 => 011/110 11/00
            011/110//total => 011/110 invalid
            easy/01|10/11|00 => easy=01/10 11/00
            "0","1"/"1","1" => 01/11
            ,0,1/,1,1 => 01/11
            0,0;1,0/1,0;1,0 => 01/11
            TRUE\tFALSE/0.0\t1. => 10/01
            1,,1/1,1, => invalid
            ,1,1/1,1, => invalid
            0.5 1/1 0 => invalid
            """)
    void linesAreToldApartWithoutSilentMisreads(String text, String expected) throws IOException {
        assertThat(boards(text, SolveFixture.optionsFor(SolveFixture.LIGHTS_OUT)))
                .isEqualTo(expected);
    }

    /** Whatever happens to one character of a row, the file is one board, or an error. */
    @Test
    void damageToOneCellNeverSplitsABoardOrShortensIt() throws IOException {
        for (String clean : List.of(
                "0110/1001/1111/0010", "0 1/1 1/1 0", "3 3/0 1 1/1 1 0/1 0 0", "#O#/OOO/#O#", "0,1,1/1,1,1/1,0,0")) {
            String shape = boards(clean, SolveFixture.optionsFor(SolveFixture.LIGHTS_OUT))
                    .replace('1', '0');
            for (int at = clean.startsWith("3") ? 4 : 0; at < clean.length(); at++) {
                for (String damage : List.of("", "l", "2", "o", "|", "?", "1", "11", "é")) {
                    if (clean.charAt(at) != '/') {
                        String text = clean.substring(0, at) + damage + clean.substring(at + 1);
                        assertThat(boards(text, SolveFixture.optionsFor(SolveFixture.LIGHTS_OUT))
                                        .replace('1', '0'))
                                .as(text)
                                .isIn(shape, "invalid");
                    }
                }
            }
        }
    }

    @Test
    void theFirstBoardThatShowsItsKindFixesItForTheFile() throws Exception {
        assertThat(SolveFixture.results("..\n..\n\n.X\n..\n\n01\n11", SolveFixture.options("")))
                .extracting(result ->
                        result.get("kind").asText() + " " + result.get("id").asText())
                .containsExactly("lights-out f#1", "lights-out f#2", "lights-out f#3");
        assertThat(SolveFixture.results("##\n##", SolveFixture.options(""))
                        .get(0)
                        .get("kind")
                        .asText())
                .isEqualTo("lights-out");
        assertThat(SolveFixture.inputError(() -> boards("2/0 1/1 0", SolveFixture.options(""))))
                .contains("--kind");
    }

    @Test
    void aDoubleSpacedPasteIsRefused() {
        assertThatThrownBy(() -> boards("#O#//OOO//#O#", SolveFixture.options("")))
                .hasMessageStartingWith("f:1:")
                .hasMessageContaining("double-spaced");
    }

    @Test
    void uvaNamesMayLookLikeRows() throws IOException {
        String rows = "/O#########".repeat(10);
        assertThat(boards(
                        "OOOOOOOOOO" + rows + "/ten_chars_" + rows + "/short/OO/end",
                        SolveFixture.options("--format uva")))
                .matches("OOOOOOOOOO=[01/]{109} ten_chars_=[01/]{109} short=invalid");
    }

    @Test
    void aDamagedBoardKeepsItsRawRowsAsAJob() throws IOException {
        RejectedJob rejected = (RejectedJob) SolveFixture.parsedJobs(
                        new ByteArrayInputStream("first\n#O#\nOO\n".getBytes(UTF_8)), SolveFixture.options(""))
                .get(0);
        assertThat(new String(rejected.raw(), UTF_8))
                .isEqualTo("{\"id\":\"first\",\"kind\":\"lights-out\",\"grid\":[\"#O#\",\"OO\"]}");
        assertThat(rejected.error().message()).isEqualTo("f:3: row 2 has 2 cells, row 1 has 3");
    }

    @Test
    void encodingsAndLineEndsChangeNothing() throws Exception {
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
            for (String lineEnd : List.of("\n", "\r\n", "\r")) {
                byte[] file = "\uFEFFcafé\n#O#\u00A0\nOOO \n#O#"
                        .replace("\n", lineEnd)
                        .getBytes(charset);
                JsonNode result = SolveFixture.results(new ByteArrayInputStream(file), SolveFixture.options(""))
                        .get(0);
                assertThat(result.get("id").asText() + result.get("answer")).isEqualTo("café1");
            }
        }
        assertThatThrownBy(() -> SolveFixture.parsedJobs(
                        new ByteArrayInputStream("#O#".getBytes("UTF-16LE")), SolveFixture.options("")))
                .hasMessageContaining("byte-order mark");
    }

    @Test
    void scientificNotationWithNoDecimals() throws Exception {
        String map = "0E+00,1E+00,0,1\n1e-0,1,1,1\n";
        assertThat(SolveFixture.answers(SolveFixture.results(map, SolveFixture.optionsFor(SolveFixture.DONUT))))
                .isEqualTo("2");
        assertThat(SolveFixture.answers(SolveFixture.results(
                        map.replace("1E+00", "1E+01"), SolveFixture.optionsFor(SolveFixture.DONUT))))
                .isEqualTo("invalid");
    }

    @Test
    void aNameAsWideAsItsBoardIsToldWhyItIsARow() throws Exception {
        assertThat(SolveFixture.results("one\n#O#\nOOO\n#O#\n", SolveFixture.options("")))
                .singleElement()
                .asString()
                .contains("f:1: row 1, cell 2 is 'n'", "a name must be longer or shorter");
    }
}
