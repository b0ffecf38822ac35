package io.puzzleq.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetsTest {
    @TempDir
    Path dir;

    private static String solve(String jobs, String flags) {
        return CommandRun.of(jobs.replace('\'', '"'), ("solve " + flags).strip().split(" "))
                .out()
                .replace('"', '\'');
    }

    @Test
    void everyJobFieldOfARecordAppliesAndIsEchoed() throws IOException {
        assertThat(solve("{'kind':'lights-out','board':'1','states':3,'split':'a'}", "--grid-field board"))
                .contains("'meta':{'states':3,'split':'a'}", "'answer':2");
        String jobs = Files.readString(
                        Path.of("../puzzle-files/src/test/resources/cases/every-field.jsonl"), ISO_8859_1)
                .replaceAll("(?m)^.*\"random\".*\\n", "");
        String columns = "--columns status,answer,presses,attemptWorks,largest";
        assertThat(CommandRun.of(
                                jobs.replace("\"grid\"", "\"board\""),
                                ("solve --grid-field board " + columns).split(" "))
                        .out())
                .isEqualTo(CommandRun.of(jobs, ("solve " + columns).split(" ")).out());

        String wiring = IntStream.range(0, 100)
                .mapToObj(cell -> "0".repeat(cell) + "1" + "0".repeat(99 - cell))
                .collect(Collectors.joining("|"));
        assertThat(solve(
                        "{'board':'" + "1111111111|".repeat(10) + "','toggles':'" + wiring + "','wrap':'none'}",
                        "--kind lights-out --grid-field board"))
                .contains("'meta':{'wrap':'none'}", "'answer':100");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'states':'TX'",
                "'mask':'11|11'",
                "'regions':5",
                "'part':'train'",
                "'random':{'size':3}",
                "'v':7",
                "'pattern':'01'",
                "'whole':'x'"
            })
    void aColumnThatCannotBeItsJobFieldIsNamedWithTheWayOut(String column) {
        String name = column.split("'")[1];
        String record = "{'board':'1'," + column + "}";
        assertThat(solve(record, "--kind lights-out --grid-field board"))
                .contains("the column " + name, "--meta-fields " + name);
        assertThat(solve(record, "--kind lights-out --grid-field board --meta-fields " + name))
                .contains("'meta':{" + column + "}", "'answer':1");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {'a':1} => {'a':1,'b':2}
            {'a':1,'b':2} => {'a':1,'b':2}
            {'a':1,'b':3} => {'meta':{'a':1,'b':3},'b':2}
            5 => {'meta':5,'b':2}
            """)
    void aRowsOwnMetaLosesNothingAndNoNameComesTwice(String own, String merged) {
        assertThat(solve("{'board':'1','meta':" + own + ",'b':2}", "--kind lights-out --grid-field board"))
                .contains("'meta':" + merged + ",'kind'");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            '10|0' => row 2 has 1 cell
            'Press the corner.' => row 1
            '' => no cells
            7 => not 7
            {'row':0} => row
            [[1,0],[0,[0]]] => row 2
            '100|000' => 'attemptPresses':1,'attemptError':'the attempt is 2x3, and the grid is 2x2'
            '30|00' => 'attemptPresses':3,'attemptError':'row 1, cell 1 is 3, and a cell has 2 states'
            '1_|00' => is a hole
            """)
    void aMalformedAttemptFailsWithItsReasonAlsoWhenItsJobIsSolvedAgain(String attempt, String reason) {
        String result = solve("{'kind':'lights-out','grid':'11|10','attempt':" + attempt + ",'id':1}", "");
        assertThat(result).contains("'status':'ok','answer':1", "'attemptWorks':false", "attemptError", reason);
        String withJob = CommandRun.of(
                        ("{'kind':'lights-out','grid':'11|10','attempt':" + attempt + ",'id':1}").replace('\'', '"'),
                        "solve",
                        "--with-job")
                .out();
        assertThat(CommandRun.of(withJob.replaceFirst("(?s).*?,\"job\":(.*)}\\s*$", "$1"), "solve")
                        .out()
                        .replace('"', '\''))
                .isEqualTo(result);
    }

    /** The search of this board would take its whole hour. */
    @Test
    @Timeout(60)
    void aCheckStartsNoSearch() {
        String board = CommandRun.of(
                        "",
                        "generate",
                        "--kind",
                        "lights-out",
                        "--size",
                        "191",
                        "--solvable",
                        "--time-limit-ms",
                        "3600000")
                .out();
        assertThat(CommandRun.of(board, "solve", "--check-only", "--attempt", ("1".repeat(191) + "|").repeat(191))
                        .out())
                .endsWith("\"status\":\"ok\",\"attemptWorks\":false,\"attemptPresses\":36481}\n");
        String jobs =
                "{'grid':'12','states':3,'attempt':'00'}\n{'grid':'11|1_','attempt':'10|0_'}\n{'grid':'1','attempt':null}\n";
        assertThat(solve(jobs, "--kind lights-out --check-only --output answers"))
                .isEqualTo("fails\nworks\nfails\n");
        assertThat(CommandRun.of(
                                solve(jobs, "--kind lights-out --check-only").replace('\'', '"'),
                                "merge",
                                "--output",
                                "answers")
                        .out())
                .isEqualTo("fails\nworks\nfails\n");
    }

    @Test
    void columnsReachTheGridAndNestedNames() {
        String jobs =
                "{'kind':'lights-out','grid':'_1|11','meta':{'split':'=x','n':-1,'a.b':[5,{'é':true}]}}\n{'kind':'donut','grid':'01','wrap':'none'}";
        assertThat(solve(jobs, "--columns grid,meta.split,meta.n,meta.a.b.1.é,job.wrap"))
                .isEqualTo("grid,meta.split,meta.n,meta.a.b.1.é,job.wrap\n_1|11,'=x,-1,true,\n01|,,,,none\n");
        assertThat(solve(jobs, "--columns answer,meta.n,grid --output jsonl"))
                .startsWith("{'answer':1,'meta.n':-1,'grid':['_1','11']}");
        assertThat(CommandRun.of("1 1\n0", "solve", "--columns", "meta.splt").err())
                .contains("no result has the column meta.splt");
    }

    private static CommandRun generate(String flags) {
        return CommandRun.of("", ("generate --kind lights-out " + flags).split(" "));
    }

    /** On 3x3, one press gives three boards that differ: a corner, a side and the centre. */
    @Test
    void anExcludedBoardIsLeftOutHoweverItIsTurned() throws IOException {
        Path train = Files.writeString(dir.resolve("train.txt"), "110\n100\n000\n\n001\n011\n001\n\n010\n111\n010\n");
        CommandRun none = generate("--size 3 --presses 1:2 --count 3 --exclude " + train);
        assertThat(none.err()).contains("made 0 of 3 levels of 1 press: no more exist outside the excluded boards");
        assertThat(none.out()).hasLineCount(3);
        assertThat(none.status()).isEqualTo(1);

        Files.writeString(train, "{\"b\":\"0|0\"}\n{\"b\":\"1|0\"}");
        assertThat(generate("--size 1x2 --count 20 --grid-field b --exclude " + train)
                        .out()
                        .lines())
                .hasSize(20)
                .allMatch(job -> job.contains("[\"11\"]"));
        assertThat(generate("--size 1x2 --exclude " + train).status()).isEqualTo(2);
    }

    @Test
    void aPackedColumnAppliesWhereverItStandsInTheRecord() {
        String goal = "{\"rows\":1,\"cols\":2,\"bits\":\"wA==\"}";
        assertThat(CommandRun.of(
                                "{\"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\":1,\"b\":\"00\",\"goal\":" + goal + "}",
                                "solve",
                                "--kind",
                                "lights-out",
                                "--grid-field",
                                "b")
                        .out())
                .contains("\"answer\":1", "\"goal\":" + goal);
    }
}
