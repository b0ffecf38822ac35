package io.puzzleq.files.resubmit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.SolveFixture;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeadLetterFormatterTest {
    private static String letter(String text, String flags) throws IOException {
        ReadOptions options = SolveFixture.options(flags == null ? "" : flags);
        ParsedJob parsed = SolveFixture.parsedJobs(
                        new ByteArrayInputStream(text.replace('/', '\n').getBytes(ISO_8859_1)), options)
                .get(0);
        return new String(SolveFixture.deadLetter((RejectedJob) parsed, options), ISO_8859_1);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", nullValues = "-", quoteCharacter = '`', textBlock = """
2 2/01/1 => --wrap none --packed => {"id":"f#1","kind":"donut","grid":["01","1"],"wrap":"none"}
3 2/01/11 => - => {"id":"f#1","kind":"donut","grid":["01","11","(mend: f:1: the header says 3 rows, and 2 follow)"]}
1 2/0é => - => {"id":"f#1","kind":"donut","grid":["0é"]}
{"id":"é","kind":"donut","grid":"0"} => - => {"id":"é","kind":"donut","grid":"0"}
{/ "grid": "02"/} => --kind donut --open 1 => {"kind":"donut","grid":"02","open":1}
{"n":"a","b":"ab|a","stars":2} => --kind donut --grid-field b --id-field n --symbols ab => {"kind":"donut","id":"a","grid":"01|0","meta":{"stars":2}}
{"grid":[0,1,1]} => --kind donut --size 2x2 => {"kind":"donut","grid":[[0,1],[1]]}
{"id":7,"grid":["0 => --kind donut => {"kind":"donut","id":7,"grid":["0
""")
    void aLetterNeedsNoFlagsAndStaysOneBrokenJob(String text, String flags, String expected) throws Exception {
        String letter = letter(text, flags);
        assertThat(letter).isEqualTo(expected);
        byte[] file = (letter + "\n" + letter + "\n{\"kind\":\"donut\",\"grid\":\"0\"}").getBytes(ISO_8859_1);
        assertThat(SolveFixture.answers(SolveFixture.results(new ByteArrayInputStream(file), SolveFixture.options(""))))
                .isEqualTo("invalid invalid 1");
    }
}
