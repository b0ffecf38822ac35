package io.puzzleq.files.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.SolveFixture;
import io.puzzleq.files.local.LocalSolver;
import io.puzzleq.files.read.JobReaders;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmptyColumnsTest {
    private static final String DONUT = "{'kind':'donut','grid':'01|11'}";

    private static List<String> notes(OutputFormat format, String columns, String jobs) throws Exception {
        List<String> notes = new ArrayList<>();
        ResultPrinter printer = new ResultPrinter(format, OutputStream.nullOutputStream(), false, error -> {})
                .withColumns(new ResultColumns(List.of(columns.split(","))))
                .withNotes(notes::add);
        byte[] text = jobs.replace('\'', '"').getBytes(UTF_8);
        new LocalSolver(1)
                .solve(JobReaders.open("f", new ByteArrayInputStream(text), SolveFixture.options("")), printer);
        printer.finish();
        return notes;
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            largest => ; a donut or volume job asks for it with --detail
            sizes => ; a donut or volume job asks for it with --detail
            windsVertically => ; a donut or volume job asks for it with --detail
            windsInDepth => ; a volume job asks for it with --detail
            spansVertically => ; a donut or volume job asks for it with --detail, on an axis that doesn't wrap
            labels => ; a donut or volume job asks for it with --labels
            regions => ; a donut or volume job asks for it with --regions N
            attemptWorks => ; a lights-out job asks for it with --attempt ROWS
            presses => ; it belongs to lights-out jobs
            batch => ``
            summary => ``
            """)
    void anEmptyColumnIsNotedOnceInEveryFormat(String column, String advice) throws Exception {
        for (OutputFormat format : List.of(OutputFormat.CSV, OutputFormat.TABLE, OutputFormat.JSONL)) {
            assertThat(notes(format, "answer," + column + "," + column, DONUT + DONUT))
                    .containsExactly("no result has the column " + column + advice);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            error,errorCode,id,meta,lowerBound,partBound,witness,missingParts => {'kind':'lights-out','grid':'1'}
            presses,optimal => {'kind':'lights-out','grid':'10'}
            largest,sizes => {'kind':'donut','grid':'0'}{'kind':'donut','grid':'0','detail':true}{'kind':'donut','grid':'0'}
            regions => {'kind':'donut','grid':'1','regions':3}
            answer,largest => {'kind':'donut','grid':'q'}
            """)
    void thereIsNoNoteIfAResultHasTheColumnOrItsAbsenceIsNormal(String columns, String jobs) throws Exception {
        for (OutputFormat format : List.of(OutputFormat.CSV, OutputFormat.TABLE, OutputFormat.JSONL)) {
            assertThat(notes(format, columns, jobs)).isEmpty();
        }
    }

    @Test
    void aSampleIsNotToldToPassAFlagThatWouldNotHelp() throws Exception {
        assertThat(notes(OutputFormat.CSV, "largest,summary", "{'kind':'donut','detail':true,'random':{'size':3}}"))
                .containsExactly("no result has the column largest; a sample has its figures in the column summary");
    }
}
