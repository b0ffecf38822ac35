package io.puzzleq.files.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ResultPrinterTest {
    private static String print(OutputFormat format, boolean terminal, String... results) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ResultPrinter printer = new ResultPrinter(format, out, terminal, error -> {});
        for (String result : results) {
            printer.accept(result.replace('\'', '"').getBytes(UTF_8));
        }
        printer.finish();
        return out.toString(UTF_8);
    }

    @Test
    void answersAreNumbersBoundsOrStatusWords() throws IOException {
        assertThat(print(
                        OutputFormat.ANSWERS,
                        false,
                        "{'status':'ok','answer':-1,'later':{'status':1}}",
                        "{'status':'ok','answer':9,'optimal':false}",
                        "{'status':'cancelled'}"))
                .isEqualTo("-1\n<=9\ncancelled\n");
    }

    @Test
    void inCsvFormulasStayTextAndNumbersStayNumbers() throws IOException {
        assertThat(print(
                        OutputFormat.CSV,
                        false,
                        "{'index':0,'id':'=1+1','kind':'lights-out','status':'ok','answer':-1,'nullity':2,'meta':{'a':1,'b':2}}",
                        "{'index':1,'id':-5,'status':'invalid','error':{'code':'bad-json','message':'-:1: a, b'},'meta':-2}",
                        "{'index':2,'id':' @x;\\n','status':'cancelled'}"))
                .isEqualTo("""
                        index,id,kind,status,answer,optimal,lowerBound,nullity,largest,windsHorizontally,windsVertically,error,meta,shape,porosity
                        0,'=1+1,lights-out,ok,-1,,,2,,,,,"{""a"":1,""b"":2}",,
                        1,-5,,invalid,,,,,,,,"'-:1: a, b",-2,,
                        2,"' @x;
                        ",,cancelled,,,,,,,,,,,
                        """);
    }

    @ParameterizedTest
    @EnumSource(names = {"JSONL", "CSV", "TABLE"})
    void controlCharactersNeverReachATerminal(OutputFormat format) throws IOException {
        assertThat(print(format, true, "{'id':'\\u001b\u009b\u202e','status':'cancelled'}"))
                .contains("\\u001b\\u009b\\u202e");
    }
}
