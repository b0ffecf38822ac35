package io.puzzleq.files.read.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.files.SolveFixture;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.RejectedJob;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NpyFilesTest {
    private static List<String> read(byte[] file) throws IOException {
        return SolveFixture.parsedJobs(new ByteArrayInputStream(file), SolveFixture.options("--kind donut --open 1"))
                .stream()
                .map(parsed -> parsed instanceof Job job
                        ? job.puzzle().grid().toString()
                        : ((RejectedJob) parsed).error().message())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bool", "u1", "i1", "le-i2", "be-i2", "le-u4", "be-i4", "le-i8", "be-u8", "le-f2", "be-f2", "le-f4",
                "be-f4", "le-f8", "be-f8"
            })
    void everyTypeInBothOrders(String type) throws IOException {
        assertThat(read(SolveFixture.resource("npy/board-" + type + "-C.npy"))).containsExactly("011\n001");
        assertThat(read(SolveFixture.resource("npy/board-" + type + "-F.npy"))).containsExactly("011\n001");
    }

    @Test
    void theFirstAxisCountsBoards() throws IOException {
        assertThat(read(SolveFixture.resource("npy/stack-C.npy"))).containsExactly("011\n001", "100\n110", "000\n000");
        assertThat(read(SolveFixture.resource("npy/stack-F.npy"))).containsExactly("011\n001", "100\n110", "000\n000");
        assertThat(read(SolveFixture.resource("npy/stack-with-a-two.npy")))
                .containsExactly(
                        "011\n001",
                        "f: board 2: row 1, cell 2 is neither 0 nor 1, so there are more than two values; to pick some values, give --phase A:B, or to take what is above some value as 1, pass --threshold T",
                        "000\n000");
    }

    @Test
    void aStackStreams() throws IOException {
        byte[] whole = SolveFixture.resource("npy/stack-C.npy");
        JobReader reader = JobReaders.open(
                "f",
                new ByteArrayInputStream(whole, 0, whole.length - 7),
                SolveFixture.options("--kind donut --open 1"));
        assertThat(reader.next().parse()).isInstanceOf(Job.class);
        assertThatThrownBy(reader::next).hasMessage("f: the file is cut short in board 2");
    }

    @Test
    void whatIsNoBoardIsRefused() throws IOException {
        assertThatThrownBy(() -> read(SolveFixture.resource("npy/one-axis.npy")))
                .hasMessageContaining("2 or 3 axes");
        assertThatThrownBy(() -> read(SolveFixture.resource("npy/complex.npy"))).hasMessageContaining("<c16");
        assertThat(SolveFixture.inputError(() -> JobReaders.open(
                        "f",
                        new ByteArrayInputStream(SolveFixture.resource("npy/stack-C.npy")),
                        SolveFixture.options(""))))
                .contains("--kind");
        String huge = new String(SolveFixture.resource("npy/stack-C.npy"), StandardCharsets.ISO_8859_1)
                .replace("(3, 2, 3), }          ", "(3, 999999, 999999), }");
        assertThat(read(huge.getBytes(StandardCharsets.ISO_8859_1)))
                .singleElement()
                .asString()
                .contains("100,000,000 cells");
    }
}
