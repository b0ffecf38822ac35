package io.puzzleq.cli;

import static io.puzzleq.cli.CommandRun.call;
import static io.puzzleq.cli.CommandRun.pipe;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What merge does with results that are damaged, repeated or missing, or that come from several runs. */
class MergeTest {
    private static final String SAMPLE =
            "{\"kind\":\"donut\",\"random\":{\"size\":\"9x7\",\"count\":50},\"detail\":true}\n";
    private static final String SEARCH = "{\"kind\":\"lights-out\",\"grid\":\"11111|11111|11111|11111|11111\"}\n";
    private static final String ONE = "{\"kind\":\"donut\",\"grid\":\"0\"}\n";
    private static final String TWO = "{\"kind\":\"donut\",\"grid\":\"0101\"}\n";

    @TempDir
    private Path dir;

    private static String solved(String jobs) {
        return pipe(jobs, "split --parts 2 | solve");
    }

    private static String without(String results, String indexes) {
        return results.replaceAll(".*\"index\":(" + indexes + "),.*\n", "");
    }

    private CommandRun merge(String output, String... files) throws IOException {
        StringBuilder arguments = new StringBuilder("merge --output " + output);
        for (int i = 0; i < files.length; i++) {
            arguments.append(' ').append(Files.writeString(dir.resolve("f" + i), files[i]));
        }
        return call("", arguments.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
"unproven":0 => "unproven":1e99999999 => 2 => unproven must be a count in plain digits
"unproven":0 => "unproven":-1 => 2 => unproven must be a count
"unproven":0 => "unproven":0.5 => 2 => unproven must be a count
"unproven":0 => "unproven":26 => 2 => unproven is 26, which is too much for 25 boards
"unproven":0 => "unproven":0,"unproven":0 => 2 => summary has a field twice
"unproven":0, => `` => 2 => summary needs answers and unproven
\\[1,1] => [1,-500] => 2 => a count in answers must be an integer from 0 to 25, not '-500'
\\[1,1] => [1,9223372036854775807] => 2 => from 0 to 25
\\[1,1] => [1,2] => 2 => answers adds up to 26 boards, not 25
\\[1,1] => [64,1] => 2 => an answer in answers must be an integer from 0 to 63
\\[1,1] => [2,1] => 2 => by rising answer
\\[1,1] => [1,1,1] => 2 => [answer,boards] pairs
"answer":25 => "answer":26 => 2 => answer is 26, but part 0 of 2 has 25 boards
"count":50 => "count":51 => 2 => answer is 25, but part 0 of 2 has 26 boards
"count":50 => "count":1e99999999 => 2 => count is 1 to
"largestSum":\\d+ => "largestSum":1576 => 2 => too much for 25 boards
"largestSumOfSquares":\\d+ => "largestSumOfSquares":1 => 2 => largestSum contradicts its sum of squares
"windsBoth":\\d+, => `` => 3 => its summary has other fields
\\[0,2] => [2,2] => 2 => part is [k,n]
"index":0 => "index":-1 => 1 => index must be an integer from 0 to 999999999999
"index":0 => "index":9223372036854775807 => 1 => index must be an integer
"index":0 => "index":[0] => 1 => index must be an integer
"index":0 => "index":0,"index":1 => 1 => it has the field 'index' twice
"answer":1} => "answer":1.5} => 1 => answer must be an integer from -1 up
"status":"ok" => "status":"fine" => 1 => status is 'fine'
"answer":15 => "answer":14 => 4 => answer is 14, but presses adds up to 15
"partBound":15 => "partBound":16 => 4 => partBound must be an integer from 0 to 15
"partBound":15 => "partBound":-3 => 4 => partBound must be an integer from 0 to 15
"partBound":15, => `` => 4 => it has no partBound
"nullity":2 => "nullity":26 => 4 => nullity must be an integer from 0 to 25
"presses" => "pressed" => 4 => it has no presses
""")
    void aDamagedResultIsRefusedByItsLine(String pattern, String damage, int line, String message) {
        CommandRun merged = call(solved(ONE + SAMPLE + SEARCH).replaceFirst(pattern, damage), "merge");
        assertThat(merged.err()).contains("-:" + line + ": can't ", message);
        assertThat(merged.status()).isEqualTo(2);
        assertThat(merged.out()).isEmpty();
    }

    @Test
    void aSampleThatWasNotSplitIsCheckedTooUnlessItSaysThatItLacksParts() {
        assertThat(call(pipe(SAMPLE, "solve").replace("\"count\":50", "\"count\":60"), "merge --output table")
                        .err())
                .contains("-:1: can't use this result: answer is 50, but the sample has 60 boards");
        String half = pipe(without(solved(SAMPLE), "1"), "merge");
        assertThat(pipe(half, "merge")).contains("\"missingParts\":1").isEqualTo(half);
    }

    @Test
    void aFileGivenTwiceIsPrintedOnce() throws IOException {
        String results = solved(ONE + SEARCH + TWO);
        for (CommandRun merged : List.of(merge("answers", results, results), merge("answers", results + results))) {
            assertThat(merged.out().lines()).containsExactly("1", "15", "2");
            assertThat(merged.err()).contains("2 results repeat earlier ones");
            assertThat(merged.status()).isZero();
        }
    }

    @Test
    void aJobThatIsSolvedTwiceInOneRunIsTwoJobs() {
        String parts = pipe(SEARCH, "split --parts 2");
        CommandRun twoJobs = new CommandRun(0, pipe(SEARCH + SEARCH, "solve"), "");
        assertThat(call(pipe(parts + parts, "solve"), "merge")).isEqualTo(twoJobs);
        assertThat(call(pipe(parts.replaceAll(".*\n", "$0$0"), "solve"), "merge"))
                .isEqualTo(twoJobs);
        assertThat(pipe(without(pipe(parts + parts + ONE, "solve"), "3"), "merge --output answers")
                        .lines())
                .containsExactly("15", "15", "1");
    }

    @Test
    void onePartThatIsSolvedTwiceInOneRunCountsOnceAndIsNamed() {
        String parts = pipe(SEARCH, "split --parts 2");
        CommandRun merged = call(pipe(parts + parts.lines().findFirst().orElseThrow() + "\n" + ONE, "solve"), "merge");
        assertThat(merged.out()).isEqualTo(pipe(SEARCH + ONE, "solve"));
        assertThat(merged.err()).contains("solved more than once in one run, near index 2");
    }

    @Test
    void runsThatEachStartAtZeroArePrintedOneAfterAnother() throws IOException {
        String first = solved(ONE + SEARCH + TWO);
        String second = solved(ONE + SEARCH + ONE + SAMPLE);
        for (CommandRun merged : List.of(merge("jsonl", first, second), merge("jsonl", first + second))) {
            assertThat(merged.out())
                    .isEqualTo(pipe(ONE + SEARCH + TWO, "solve") + pipe(ONE + SEARCH + ONE + SAMPLE, "solve"));
            assertThat(merged.err()).contains("from 2 batches or runs of solve");
        }
    }

    @Test
    void partsThatWereDealtOutToSeveralMachinesGetTheirPlacesBack() throws IOException {
        List<String> parts = pipe(SEARCH + SAMPLE, "split --parts 2").lines().toList();
        assertThat(merge(
                        "jsonl",
                        pipe(parts.get(3) + parts.get(0), "solve"),
                        pipe(parts.get(2) + parts.get(1), "solve")))
                .isEqualTo(new CommandRun(0, pipe(SEARCH + SAMPLE, "solve"), ""));
    }

    @Test
    void aJobWithNoResultKeepsItsLineAmongTheAnswers() {
        String results = solved(ONE + SEARCH + TWO + SAMPLE + ONE);
        CommandRun merged = call(without(results, "1|2"), "merge --output answers");
        assertThat(merged.out().lines()).containsExactly("1", "missing", "2", "50", "1");
        assertThat(merged.status()).isEqualTo(1);
        assertThat(pipe(without(results, "0|3"), "merge --output answers").lines())
                .containsExactly("missing", "15", "missing", "50", "1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"how many of them were parts", "have the index", "have no index", "gaps for 99999999999 jobs"})
    void answersAreRefusedWhereTheInputCannotTellTheirLines(String message) {
        String results = switch (message) {
            case "how many of them were parts" -> without(solved(SEARCH + SAMPLE + ONE), "2|3");
            case "have the index" -> solved(ONE + TWO) + without(solved(TWO + ONE), "0");
            case "have no index" -> solved(ONE + TWO).replace("\"index\":0,", "");
            default -> solved(ONE + TWO).replace("\"index\":1", "\"index\":100000000000");
        };
        CommandRun answers = call(results, "merge --output answers");
        assertThat(answers.err()).contains("can't line the answers up", message);
        assertThat(answers.status()).isEqualTo(2);
        assertThat(answers.out()).isEmpty();
        assertThat(pipe(results, "merge").lines()).hasSize(message.equals("have the index") ? 3 : 2);
    }

    @Test
    void resultsWithNoIndexKeepTheirOrderAndTheirEqualNeighbours() throws IOException {
        String results = solved(TWO + ONE + ONE).replaceAll("\"index\":\\d,", "");
        CommandRun merged = merge("answers", results, results);
        assertThat(merged.out().lines()).containsExactly("2", "1", "1");
        assertThat(merged.err()).contains("no index", "3 results repeat");
    }

    @Test
    void anIndexIsRestoredWhereverItStandsInTheResult() {
        String results = solved(SEARCH + ONE)
                .lines()
                .map(line -> line.replaceFirst("(,\"index\":\\d)(.*)}", "$2,\"meta\":{\"index\":2}$1}"))
                .collect(Collectors.joining("\n"));
        assertThat(pipe(results, "merge")).endsWith("\"meta\":{\"index\":2},\"index\":1}\n");
    }

    @Test
    void labelFilesAreWrittenOrMissedBesideTheStatisticsOfSamples() {
        String command = "merge --output csv --labels-npy " + dir;
        assertThat(call(solved(SAMPLE), command).err()).contains("no result has labels");
        assertThat(call(solved(SAMPLE + ONE.replace("}", ",\"labels\":true}")), command)
                        .err())
                .isEmpty();
        assertThat(dir.resolve("000001.npy")).exists();
    }
}
