package io.puzzleq.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.files.SolveFixture;
import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.jobs.model.RejectedJob;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input without an end is refused, and never held in memory: this module's tests run in a 256 MiB heap. */
class EndlessInputTest {
    private static InputStream endless(String start, String repeated) {
        byte[] block = repeated.repeat(65_536 / repeated.length()).getBytes(UTF_8);
        return new SequenceInputStream(new Enumeration<InputStream>() {
            private boolean started;

            @Override
            public boolean hasMoreElements() {
                return true;
            }

            @Override
            public InputStream nextElement() {
                byte[] next = started ? block : start.getBytes(UTF_8);
                started = true;
                return new ByteArrayInputStream(next);
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {"meta": => [ => 32 deep
            {"grid":" => 0 => 40,000,000 characters
            {"grid":[ => "0", => 1,000,000 cells on a side
            {"grid":[[ => 0, => 1,000,000 cells on a side
            {"grid":[ => ` ` => 128,000,000 characters
            0 => 1 => 32,000,000 characters
            2000000000 2000000000/ => 0 1/ => 1,000,000 cells on a side
            01/ => 01/ => 1,000,000 cells on a side
            / => / => 128,000,000 characters
            title/ => more words/ => 1,000 lines
            """)
    void theRefusalNamesTheLimitAndReadingEnds(String start, String repeated, String limit) {
        List<String> messages = new ArrayList<>();
        assertThatThrownBy(() -> {
                    JobReader reader = JobReaders.open(
                            "f",
                            endless(start.replace('/', '\n'), repeated.replace('/', '\n')),
                            SolveFixture.optionsFor(SolveFixture.DONUT));
                    messages.add(((RejectedJob) reader.next().parse()).error().message());
                    reader.next();
                })
                .isInstanceOf(InputException.class)
                .satisfies(e -> messages.add(e.getMessage()));
        assertThat(messages.get(0)).contains(limit);
    }
}
