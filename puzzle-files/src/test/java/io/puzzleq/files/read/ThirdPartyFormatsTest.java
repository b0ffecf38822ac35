package io.puzzleq.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.SolveFixture;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Reads boards as online judges, spreadsheets, array printers, chat programs and level packs write them. ¶ is a line
 * end.
 */
class ThirdPartyFormatsTest {
    private final List<String> notes = new ArrayList<>();

    private String read(String text, String flags) throws IOException {
        ReadOptions options = SolveFixture.options("--kind donut " + (flags == null ? "" : flags), notes);
        List<ParsedJob> jobs = SolveFixture.parsedJobs(
                new ByteArrayInputStream(text.replace('¶', '\n').getBytes(UTF_8)), options);
        options.noteIgnoredParameters();
        return jobs.stream()
                .map(parsed -> parsed instanceof Job job
                        ? job.puzzle().grid().toString().replace('\n', '/')
                        : "invalid: " + ((RejectedJob) parsed).error().message())
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", nullValues = "-", quoteCharacter = '§', textBlock = """
1¶011¶101 => - => 011/101
2¶2 3¶011¶101¶1 2¶1 0¶0 0 => - => 011/101 10
2¶¶011¶101¶¶10¶01 => - => 011/101 10/01
2 2¶0 1¶0 0 => - => 01/00
2 2¶0 1¶0 0¶0 0 => - => 01/00
2¶01¶10¶0 => - => 01/10
2 3¶.##¶#.# => - => 011/101
Here is my map:¶```text¶011¶101¶```¶Can you count it? => - => 011/101
```¶01¶11¶```¶```¶10¶00¶``` => - => 01/11 10/00
[[0 1 1]¶ [1 0 1]] => - => 011/101
[[0. 1. 1.]¶ [1. 0. 1.]] => - => 011/101
[[False  True  True]¶ [ True False  True]] => - => 011/101
array([[0, 1, 1],¶       [1, 0, 1]], dtype=uint8) => - => 011/101
tensor([[0., 1., 1.],¶        [1., 0., 1.]]) => - => 011/101
[[0 1¶  1]¶ [1 0¶  1]] => - => 011/101
[[[0 1]¶  [1 1]]¶¶ [[1 0]¶  [0 0]]] => - => 01/11 10/00
A = [0 1 1; 1 0 1]; => - => 011/101
A = [0,1,1¶1,0,1] => - => 011/101
grid = ['011', '101'] => - => 011/101
int a[2][3] = {{0,1,1},{1,0,1}}; => - => 011/101
{{0,1,1},{1,0,1}} => - => 011/101
011/101 => - => 011/101
011;101 => - => 011/101
§     [,1] [,2] [,3]¶[1,]    0    1    1¶[2,]    1    0    1§ => - => 011/101
§   0  1  2¶0  0  1  1¶1  1  0  1§ => - => 011/101
,0,1¶0,0,1¶1,1,1 => - => 01/11
            ,0,1,2¶¶0,0,1,1¶,,,¶1,1,0,1 => - => 011/101
"","V1","V2"¶"1",0,1¶"2",1,1 => - => 01/11
"V1" "V2"¶"1" 0 1¶"2" 1 1 => - => 01/11
V1,V2,V3¶0,1,1¶1,0,1 => - => 011/101
0,1,2,3¶0,1,1,0¶1,0,1,0 => - => 0110/1010
sep=;¶0;1¶1;1 => - => 01/11
abb¶bab => --symbols ab => 011/101
⬛⬜️⬜️¶⬜️⬛⬜️ => --symbols ⬛⬜ => 011/101
§ ##¶# #§ => --symbols ' #' => 011/101
011101¶110000 => --size 2x3 => 011/101 110/000
0,1¶¶1,1 => --one-board => 01/11
[[0,1,1],[1,0,1]] => - => 011/101
[¶[0,1,1],¶[1,0,1]¶] => - => 011/101
[[[0,1],[1,1]],[[1,0],[0,0]]] => - => 01/11 10/00
["011","101"] => - => 011/101
[0,1,1,1,0,1] => --size 2x3 => 011/101
{"grid":[["0","1"],["1","1"],],} // mine => - => 01/11
/* a¶pack */ [{"grid":"01|11"}, /* b */ {"grid":"10|00"},] => - => 01/11 10/00
{"meta":¶{"a":1},¶"grid":¶[¶[0,1]¶,¶[1,1]¶]¶} => - => 01/11
{"meta":[¶{"a":1},¶{"a":2}¶],"grid":"01|11"} => - => 01/11
{"a":{"b":[{"m":"01|11"},{"m":"10|00"}]}} => --jobs-at /a/b --grid-field m => 01/11 10/00
{"a":{"easy":[[0,1],[1,1]],"hard":"10|00"}} => --jobs-at /a => 01/11 10/00
""")
    void unambiguousInputIsReadWithNoNote(String text, String flags, String boards) throws IOException {
        assertThat(read(text, flags)).isEqualTo(boards);
        assertThat(notes).filteredOn(note -> !note.contains("semicolons")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", nullValues = "-", quoteCharacter = '§', textBlock = """
3¶1 2¶0 1¶1 2¶1 0 => - => 01 10 => 3 is read as a count of cases, but 2 boards follow
0|1|1¶1|0|1 => - => 011/101 => between bars
| 0 | 1 |¶|---|---|¶| 1 | 1 | => - => 01/11 => between bars
0 1 1; 1 0 1 => - => 011/101 => semicolons
0,1¶1,1¶,¶1,0¶0,0 => - => 01/11 10/00 => --one-board
011101000 => - => 011101000 => --size 3x3
01¶11 => --packed => 01/11 => --packed fits no job
01¶11 => --threshold 3 => 01/11 => --threshold fits no job
###¶#¶### => --symbols ' #' => 111/100/111 => filled up with spaces
""")
    void anAmbiguityIsNotedOnce(String text, String flags, String boards, String note) throws IOException {
        assertThat(read(text, flags)).isEqualTo(boards);
        assertThat(notes).singleElement().asString().contains(note);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", nullValues = "-", quoteCharacter = '§', textBlock = """
0 1 1 top row of my map¶1 0 1¶1 1 1 => f:1: row 1
0,1,1¶1,,1 => row 2, cell 2 is empty
0,1,1¶1,0, => row 2, cell 3 is empty
0,1,1¶,0,1 => row 2, cell 1 is empty
[[0 1 1]¶ [1 0 1] => never closed
[[0 1 ... 1]¶ [1 0 ... 1]] => '...'
{"grid":[0,1,1,0]} => --size RxC
{"levels":[{"grid":"0"}]} => --jobs-at /levels
""")
    void damageIsOneInvalidJobThatNamesItsCause(String text, String cause) throws IOException {
        assertThat(read(text, null))
                .startsWith("invalid")
                .containsOnlyOnce("invalid")
                .contains(cause);
    }

    @Test
    void aCutOffLineDoesNotSwallowTheNext() throws IOException {
        assertThat(read("{\"grid\":[¶[1,2]¶{\"grid\":\"01\"}", null)).matches("invalid: f:1: .* invalid: f:2: .* 01");
    }

    @Test
    void validJsonIsOneJobWhereverItsLinesBreak() throws IOException {
        String[] tokens =
                "{ \"meta\" : [ { \"a\" : { } } , [ 1 , 2 ] , { } , \"x\" ] , \"grid\" : [ [ 0 , 1 ] , [ 1 , 1 ] ] }"
                        .split(" ");
        Random random = new Random(1);
        for (int round = 0; round < 1000; round++) {
            int rarity = 1 + round % 6;
            String job = Stream.of(tokens)
                    .map(token -> token + (random.nextInt(rarity) == 0 ? "¶" : ""))
                    .collect(Collectors.joining());
            assertThat(read(job + "¶" + job, null)).as(job).isEqualTo("01/11 01/11");
        }
    }

    @Test
    void answerFilesBesideTheirInputsAreNoted(@TempDir Path dir) throws IOException {
        Files.writeString(dir.resolve("1.in"), "1 1\n0");
        Files.writeString(dir.resolve("1.out"), "1");
        new InputFiles(List.of(dir.toString()), InputStream.nullInputStream(), SolveFixture.options("", notes)).close();
        assertThat(notes).singleElement().asString().contains("1.out is read as jobs", "*.in");
    }
}
