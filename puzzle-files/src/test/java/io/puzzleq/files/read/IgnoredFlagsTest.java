package io.puzzleq.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.SolveFixture;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A flag that has no effect on any job gets a note. ¶ is a line end, and JSON is written with single quotes. */
class IgnoredFlagsTest {
    private static List<String> notes(byte[] input, String flags) throws IOException {
        List<String> notes = new ArrayList<>();
        ReadOptions options = SolveFixture.options(flags, notes);
        assertThat(SolveFixture.parsedJobs(new ByteArrayInputStream(input), options))
                .isNotEmpty();
        options.noteIgnoredParameters();
        return notes;
    }

    private static List<String> notes(String text, String flags) throws IOException {
        return notes(text.replace('¶', '\n').replace('\'', '"').getBytes(UTF_8), flags);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {'kind':'donut','grid':'01|11'} => --packed
            {'kind':'donut','grid':'01|11'} => --time-limit-ms 5
            {'kind':'donut','grid':'01|11'} => --connectivity 6
            {'kind':'donut','grid':'01|11'} => --size 5x5
            {'kind':'donut','grid':'011'} => --size 1x1x3
            {'kind':'donut','grid':'01|11'} => --id-field name
            {'kind':'donut','grid':'01|11'} => --one-board
            {'kind':'donut','grid':{'rows':1,'cols':1,'bits':'AA=='}} => --symbols ab
            {'kind':'donut','random':{'size':3}} => --symbols ab
            {'kind':'donut','random':{'size':3}} => --size 3x3
            2 2¶01¶11 => --size 4x4
            2 2¶01¶11 => --grid-field board
            2 2¶01¶11 => --jobs-at /levels
            .X¶XX => --size 4x4
            """)
    void aFlagThatFitsNoJob(String text, String flag) throws IOException {
        assertThat(notes(text, flag))
                .containsExactly(flag.split(" ")[0] + " fits no job of this input, and did nothing");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {'kind':'donut','grid':'01|11'} => --kind lights-out
            {'kind':'donut','grid':'01|11','wrap':'both'} => --wrap none
            {'kind':'donut','grid':'01|11','detail':false}¶{'kind':'lights-out','grid':'1'} => --detail
            {'kind':'lights-out','random':{'size':3}} => --packed
            .X => --wrap both --toggles 10|01
            2x2:edb7,8 => --pattern x
            2x2:edb7,8 => --wrap both
            2x2:edb7,8 => --toggles 1000|0100|0010|0001
            """)
    void aFlagThatEveryJobOverrides(String text, String flags) throws IOException {
        assertThat(notes(text, flags))
                .containsExactly(
                        flags.split(" ")[0] + " did nothing, because every job overrides it or has no use for it");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {'kind':'donut','grid':'01|11','wrap':'none'} => --kind donut --wrap none --size 2x2
            {'grid':'0','wrap':'both'}¶{'grid':'0'}¶{'grid':'0','wrap':'both'} => --kind donut --wrap none
            {'kind':'donut','grid':'01|11'}¶{'grid':'abba','name':1} => --kind lights-out --size 2x2 --symbols ab --id-field name
            {'grid':'0q10'}¶{'kind':'donut','random':{'size':3}} => --kind lights-out --size 2x2 --symbols 01
            {'kind':'lights-out','grid':'11|11'} => --mask 10|11 --time-limit-ms 5 --packed
            2x2:edb7,8 => --mask 10|11
            0q10 => --kind donut --size 2x2
            01¶11 => --kind donut --one-board --symbols 01
            """)
    void aFlagThatSomeJobMayUseOrAgreesWithGetsNoNote(String text, String flags) throws IOException {
        assertThat(notes(text, flags)).isEmpty();
    }

    @Test
    void theSizeAppliesOnlyToAnArrayOfFlatBoards() throws IOException {
        byte[] twoRowsOfThree = SolveFixture.resource("npy/board-u1-C.npy");
        assertThat(notes(twoRowsOfThree, "--kind donut --size 3x1 --threshold 0 --open 1"))
                .isEmpty();
        assertThat(notes(twoRowsOfThree, "--kind donut --size 4x4 --open 1"))
                .containsExactly("--size fits no job of this input, and did nothing");
    }
}
