package io.puzzleq.cli;

import static io.puzzleq.cli.CommandRun.MAPPER;
import static io.puzzleq.cli.CommandRun.call;
import static io.puzzleq.cli.CommandRun.json;
import static io.puzzleq.cli.CommandRun.pipe;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks sweep, split and merge against solving every board on its own. */
class PartsTest {

    private static final String SAMPLE =
            "{\"id\":1,\"kind\":\"donut\",\"random\":{\"size\":\"9x7\",\"count\":50},\"detail\":true}\n";
    private static final String SEARCH =
            "{\"id\":1,\"kind\":\"lights-out\",\"grid\":\"" + ("1".repeat(19) + "|").repeat(19) + "\"}\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--kind donut --size 13x70 --density 0.59 --seed 3 --open 1 --detail",
                "--kind donut --size 5x3 --connectivity 8 --wrap none",
                "--kind lights-out --size 5x5 --seed -9",
                "--kind lights-out --size 4x4 --solvable --density 0.2 --wrap horizontal"
            })
    void aSampleSumsUpTheBoardsThatGeneratePrints(String flags) throws IOException {
        List<JsonNode> boards = json(pipe("", "generate --count 300 " + flags + " | solve"));
        JsonNode sample = json(pipe("", "sweep --count 300 " + flags + " | solve | merge"))
                .get(0);
        assertThat(boards).hasSize(300);
        Map<Integer, Long> answers = boards.stream()
                .collect(Collectors.groupingBy(
                        board -> board.get("answer").asInt(), TreeMap::new, Collectors.counting()));
        assertThat(sample.get("answer").asInt()).isEqualTo(300);
        assertThat(sample.at("/summary/answers").toString())
                .isEqualTo(MAPPER.writeValueAsString(answers.entrySet().stream()
                        .map(pair -> List.of(pair.getKey(), pair.getValue()))
                        .toList()));
        assertThat(sample.at("/summary/largestSumOfSquares").asLong())
                .isEqualTo(boards.stream()
                        .mapToLong(board -> board.path("largest").asLong())
                        .map(cells -> cells * cells)
                        .sum());
        assertThat(sample.at("/summary/windsBoth").asLong())
                .isEqualTo(boards.stream()
                        .filter(board -> board.path("windsHorizontally").asBoolean()
                                && board.path("windsVertically").asBoolean())
                        .count());
        assertThat(pipe("", "generate --first 298 --count 2 " + flags).lines().toList())
                .hasSize(2)
                .isEqualTo(pipe("", "generate --count 300 " + flags)
                        .lines()
                        .skip(298)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 50})
    void partsInAnyOrderAndGivenTwiceMergeIntoTheResultsOfTheUnsplitJobs(int parts) {
        String jobs = SAMPLE + "{\"kind\":\"donut\",\"grid\":\"0\"}\n" + SEARCH + SAMPLE
                + "{\"kind\":\"lights-out\",\"grid\":\"10\"}\n"
                + SEARCH.replace("{", "{\"packed\":true,\"meta\":[1.50],");
        List<String> results = new ArrayList<>(
                pipe(jobs, "split --parts " + parts + " | solve").lines().toList());
        assertThat(results)
                .hasSize(4 * parts + 2)
                .filteredOn(result -> result.contains("\"part\""))
                .hasSize(4 * parts)
                .noneMatch(result -> result.contains("optimal") || result.contains("lowerBound"));
        List<String> firstParts = results.stream()
                .filter(result -> result.contains("\"part\":[0,"))
                .toList();
        assertThat(firstParts).hasSize(4);
        results.addAll(firstParts);
        Collections.shuffle(results, new Random(parts));
        assertThat(call("\uFEFF" + String.join("\r\n", results), "merge"))
                .isEqualTo(new CommandRun(0, pipe(jobs, "solve"), ""));
    }

    @Test
    void nothingIsClaimedForAPartThatIsMissingOrCancelled() throws IOException {
        List<String> results = new ArrayList<>(
                pipe(SAMPLE + SEARCH, "split --parts 5 | solve").lines().toList());
        results.set(1, results.get(1).replaceFirst("\"status\".*", "\"status\":\"cancelled\"}"));
        results.subList(7, 9).clear();
        CommandRun merged = call(String.join("\n", results), "merge");
        assertThat(merged.status()).isEqualTo(1);
        assertThat(merged.err()).contains("part 1 of 5 is cancelled", "parts 2 to 3 of 5 are missing");
        assertThat(json(merged.out()).get(0).get("answer").asInt()).isEqualTo(40);
        assertThat(merged.out()).contains("\"optimal\":false,\"lowerBound\":0", "\"missingParts\":2");
    }

    @Test
    void theLeastPartBoundHoldsAndARerunImprovesIt() {
        String results = pipe(SEARCH, "split --parts 2 | solve");
        String weak = results.replaceFirst("\"partBound\":\\d+", "\"partBound\":100");
        assertThat(pipe(weak, "merge")).contains("\"answer\":141,\"optimal\":false,\"lowerBound\":100");
        assertThat(pipe(results + weak, "merge")).contains("\"answer\":141,\"optimal\":true");
    }

    @ParameterizedTest
    @CsvSource({"true,--wrap both,2", "false,--connectivity 8,2", "true,--time-limit-ms 9000 --packed,0"})
    void partsSolvedUnderOtherRulesAreRefused(boolean search, String flags, int status) {
        List<String> parts =
                pipe(search ? SEARCH : SAMPLE, "split --parts 2").lines().toList();
        CommandRun merged = call(pipe(parts.get(0), "solve") + pipe(parts.get(1), "solve " + flags), "merge");
        assertThat(merged.status()).isEqualTo(status);
        assertThat(merged.err().contains("other options")).isEqualTo(status == 2);
        assertThat(merged.out().contains("\"optimal\":true")).isEqualTo(status == 0);
    }

    @Test
    void partsThatDoNotBelongTogetherAreNeverMerged() {
        String results = pipe(SEARCH, "split --parts 2 | solve");
        assertThat(call(results.replaceFirst("cosets-1", "cosets-2"), "merge"))
                .matches(call ->
                        call.status() == 2 && call.out().isEmpty() && call.err().contains("schemes"));
        assertThat(call(results + pipe(SEARCH, "split --parts 3 | solve"), "merge")
                        .err())
                .contains("both 2 and 3 parts");
        String byHand =
                "{\"kind\":\"lights-out\",\"grid\":\"11\",\"part\":[0,2]}\n{\"kind\":\"lights-out\",\"grid\":\"00\",\"part\":[1,2]}";
        assertThat(pipe(byHand, "solve | merge").lines())
                .hasSize(2)
                .allMatch(result -> result.contains("missingParts"));
        assertThat(call(SEARCH, "merge").err()).contains("-:1: this is not a result");
        CommandRun cut = call(results.substring(0, results.length() - 20), "merge");
        assertThat(cut.err()).contains("part 1 of 2 is missing", "-:2: the JSON is cut short");
        assertThat(cut.out()).contains("missingParts");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
"random":{"size":64,"count":1e12} => puzzleq split --parts
"random":{"size":4,"count":1000000000001} => count is 1 to 1,000,000,000,000
"random":{"size":4,"density":59} => density is 0 to 1
"random":{"size":4,"solvable":true} => unknown field 'solvable'
"random":{"count":4} => size is needed
"random":{"size":4},"labels":true => no labels
"random":{"size":4},"part":[2,2] => part is [k,n]
"random":{"size":4},"part":[0 => JSON
"grid":"0","part":[0,2] => only a sample or a search
""")
    void aWrongSampleOrPartIsInvalid(String fields, String message) {
        assertThat(pipe("{\"kind\":\"donut\"," + fields + "}", "solve")).contains("\"invalid\"", message);
    }

    @Test
    void aSampleOfOverAnHourCanBeSplitAndItsLastBoardsAreThoseOfGenerate() throws IOException {
        assertThat(pipe(SAMPLE.replace("50", "1e12"), "split --parts 3").lines())
                .hasSize(3);
        String last = SAMPLE.replace("50}", "1e12},\"part\":[999999999,1000000000]");
        long largest = json(
                        pipe("", "generate --kind donut --size 9x7 --detail --first 999999999000 --count 1000 | solve"))
                .stream()
                .mapToLong(board -> board.get("largest").asLong())
                .sum();
        assertThat(json(pipe(last, "solve")).get(0).at("/summary/largestSum").asLong())
                .isPositive()
                .isEqualTo(largest);
    }

    @Test
    void otherPeoplesRecordsKeepFieldsWithOurNewNamesInMeta() {
        assertThat(pipe(
                        "{\"b\":\"1\",\"part\":3,\"random\":true}",
                        "solve --kind lights-out --grid-field b --meta-fields part,random"))
                .contains("\"meta\":{\"part\":3,\"random\":true}", "\"answer\":1");
    }

    @Test
    void aSweepHasExactStepsAndItsRowsHaveStandardErrors(@TempDir Path dir) throws IOException {
        assertThat(json(pipe("", "sweep --kind donut --size 2,3x4 --density 0.1:0.3:0.1,1")))
                .extracting(job -> job.get("id").asText())
                .containsExactly(
                        "2x2 at 0.1",
                        "2x2 at 0.2",
                        "2x2 at 0.3",
                        "2x2 at 1",
                        "3x4 at 0.1",
                        "3x4 at 0.2",
                        "3x4 at 0.3",
                        "3x4 at 1");
        assertThat(pipe("", "sweep --kind donut --size 128 --count 1000000 --detail")
                        .lines())
                .hasSize(88);
        String result =
                "{\"kind\":\"lights-out\",\"status\":\"ok\",\"answer\":4,\"random\":{\"size\":5,\"count\":4},\"summary\":{\"answers\":[[-1,2],[1,1],[3,1]],\"unproven\":0}}";
        assertThat(CommandRun.of(
                                result,
                                "merge",
                                "--output",
                                "csv",
                                "--png",
                                dir.resolve("c.png").toString())
                        .out()
                        .lines())
                .containsExactly(
                        "size,density,boards,meanAnswer,meanAnswerError,unsolvable,unsolvableError,unproven,unprovenError,kind,id,meta",
                        "5x5,0.5,4,2,1,0.5,0.25,0,0,lights-out,,");
        assertThat(ImageIO.read(dir.resolve("c.png").toFile()).getWidth()).isEqualTo(3 * 560);
    }
}
