package io.puzzleq.cli;

import static io.puzzleq.cli.CommandRun.MAPPER;
import static io.puzzleq.cli.CommandRun.call;
import static io.puzzleq.cli.CommandRun.json;
import static io.puzzleq.cli.CommandRun.pipe;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holes, patterns and states, from files to results, and making levels. */
class RulesTest {

    /** Each job's meta is what trying every way of pressing gives. */
    @Test
    void smallCasesHaveTheirAnswersAlsoAfterBeingWrittenAndInParts() throws IOException {
        String jobs = Files.readString(Path.of("src/test/resources/rules.jsonl"));
        List<JsonNode> results = json(pipe(jobs, "solve"));
        assertThat(results).hasSize(20).allMatch(result -> result.get("answer").equals(result.get("meta")));
        assertThat(json(pipe(jobs, "split --parts 3 | solve | merge"))).isEqualTo(results);
        for (int i = 0; i < results.size(); i++) {
            if (results.get(i).has("presses")) {
                String job = json(jobs)
                        .get(i)
                        .<ObjectNode>deepCopy()
                        .set("attempt", results.get(i).get("presses"))
                        .toString();
                assertThat(pipe(job, "solve")).contains("\"attemptWorks\":true");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            "grid":[[1,null,1]] => "presses":["101"]
            "grid":"171","mask":"101","goal":"051" => "presses":["100"]
            "grid":"1_1","attempt":"111" => "attemptWorks":false
            "grid":"11","attempt":"01" => "presses":["01"],"attemptWorks":true
            "grid":"10","attempt":"01" => "witness":["11"],"attemptWorks":false
            "grid":"1_","packed":true => "bits":"gA=="
            "grid":"20","states":4 => "answer":-1,"witness"
            "grid":"12","states":3,"pattern":[[1]] => "nullity":0,"presses":["21"]
            "grid":"1","states":3,"wrap":"both","pattern":"SQUARE" => "answer":2
            "grid":"12" => cell 2 is '2', which is not a cell symbol with 2 states; for more, pass --states N
            "grid":"12","states":3,"packed":true => only with two states
            "grid":"11","goal":"1_" => goal: row 1, cell 2 is a hole
            "grid":"11","pattern":"cross" => pattern is plus, x, square, knight, lines or a grid
            "grid":"11","pattern":["11"] => odd sides
            "grid":"11","toggles":["11"] => toggles is 2x2
            "grid":"1","toggles":"1","pattern":"x" => not both
            "grid":"11","mask":"1" => mask is 1x1, grid is 1x2
            "random":{"size":65},"states":3 => limit of 4,096 cells
            """)
    void aJobHasItsResultOrItsCause(String fields, String expected) {
        assertThat(pipe("{\"kind\":\"lights-out\"," + fields + "}", "solve")).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '^', textBlock = """
            lv_0_1~OOO~O_O~OOO~~lv_0_2~O_#~~ => --output csv => lv_0_1,lights-out,ok,8
            ___~O_#~ => --output answers => 1
            3 3~1 1 1~1 1 1~1 1 1~2 1~2~2~ => --kind lights-out --states 3 --output answers => 5~1
            1,2~3.0,4~ => --kind lights-out --states 6 --goal 00|04 --output answers => 6
            1_11 => --kind lights-out --size 2x2 --output answers => 1
            0_~00 => --kind donut => cell 2 is '_', which is not a cell symbol
            My pack~```~"3x1:cc8", "a"~``` => --output answers => 2
            5x5:easy~O_#~~5x5:1, b~O_O => --output answers => 1~2
            2~2 2~12~21~1 2~22 => --kind lights-out --states 3 --columns index,status => 0,ok~1,ok
            0120~0110 => --kind lights-out => if it is a state, pass --states N
            _____ => --kind lights-out => nothing but holes
            3x1:cc8,a~~2x1:f,8~2x1:f => --output answers => 2~-1~invalid
            """)
    void textFilesHaveHolesStatesAndGameIds(String file, String flags, String expected) {
        assertThat(pipe(file.replace('~', '\n'), "solve " + flags)).contains(expected.replace('~', '\n'));
        assertThat(pipe(file.replace('~', '\n'), "solve " + flags).lines().count())
                .isLessThanOrEqualTo(expected.split("~").length + (flags.matches(".*(csv|columns).*") ? 2 : 0));
    }

    @Test
    void aReadingInDoubtGetsANote() {
        assertThat(call("_X_\nXXX\n", "solve").err()).contains("read as a hole", "--symbols");
        assertThat(call("OO#\n___\n#OO", "solve").err()).contains("line 2 is read as a row of holes");
        assertThat(call("2 2\n0 1\n1 2", "solve --kind lights-out --states 3").err())
                .contains("line 1 is read as a row");
        assertThat(call("_X_\nXXX\n_X_", "solve --kind lights-out --symbols _X --output answers"))
                .isEqualTo(new CommandRun(0, "1\n", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--size 2x2 --states 3",
                "--size 3x3 --states 4 --solvable --pattern x --mask 111|101|111 --goal 100|000|003"
            })
    void aSampleHasTheBoardsOfGenerate(String flags) throws IOException {
        Map<Integer, Long> answers =
                json(pipe("", "generate --kind lights-out --count 200 " + flags + " | solve")).stream()
                        .collect(Collectors.groupingBy(
                                result -> result.get("answer").asInt(), TreeMap::new, Collectors.counting()));
        assertThat(answers.size()).isGreaterThan(2);
        assertThat(pipe("", "sweep --kind lights-out --count 200 " + flags + " | split --parts 7 | solve | merge"))
                .contains(MAPPER.writeValueAsString(answers.entrySet().stream()
                        .map(pair -> List.of(pair.getKey(), pair.getValue()))
                        .toList()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--size 5x5",
                "--size 4x4 --states 3 --pattern knight --wrap both",
                "--size 3x4 --states 6 --mask 1111|1001|1111 --goal 1000|0000|0005"
            })
    void levelsHaveExactlyTheirPressesEasiestFirst(String flags) throws IOException {
        assertThat(json(pipe(
                        "",
                        "generate --kind lights-out --presses 2:6 --count 3 --distinct --meta {\"pack\":1} " + flags
                                + " | solve")))
                .allMatch(result -> result.get("optimal").asBoolean()
                        && result.at("/meta/pack").asInt() == 1)
                .map(result -> result.get("answer").asInt())
                .containsExactly(2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6);
    }

    /** One press on 3x3 is at a corner, an edge or the centre, as far as the rules can't tell those apart. */
    @ParameterizedTest
    @CsvSource({
        "--wrap none,3",
        "--wrap horizontal,4",
        "--goal 100|000|000,6",
        "--mask 101|111|111,5",
        "--pattern 011,6"
    })
    void distinctLevelsEndWhenNoMoreExist(String flags, int levels) {
        CommandRun made = call("", "generate --kind lights-out --size 3x3 --presses 1 --count 99 --distinct " + flags);
        assertThat(made.out()).hasLineCount(levels);
        assertThat(made.status()).isEqualTo(1);
        assertThat(made.err()).contains("no more exist");
    }

    @Test
    void showDrawsHolesStatesAndHowOftenToPress() {
        assertThat(pipe("{\"kind\":\"lights-out\",\"grid\":\"1_2\",\"states\":3}", "show"))
                .contains("3 presses\n1*2     2*1 \n", "blank for a hole");
    }
}
