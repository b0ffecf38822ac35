package io.puzzleq.files.order;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.print.ResultSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReorderBufferTest {
    private final List<String> seen = new ArrayList<>();

    private final ResultSink sink = new ResultSink() {
        @Override
        public void accept(byte[] result) {
            seen.add(new String(result, UTF_8));
        }

        @Override
        public void flush() {}
    };

    @ParameterizedTest
    @ValueSource(longs = {0, 2000, 100_000, Long.MAX_VALUE})
    void anyArrivalOrderComesOutInInputOrder(long memory) throws IOException {
        List<Integer> indexes = IntStream.range(0, 3000).boxed().collect(Collectors.toList());
        Collections.shuffle(indexes.subList(0, 1000), new Random(1));
        Collections.reverse(indexes.subList(1000, 3000));
        try (ReorderBuffer order = new ReorderBuffer(sink, () -> memory)) {
            for (int index : indexes) {
                order.add(index, ("result " + index).getBytes(UTF_8));
            }
        }
        assertThat(seen)
                .isEqualTo(IntStream.range(0, 3000)
                        .mapToObj(index -> "result " + index)
                        .toList());
    }

    @Test
    void drainingCrossesGaps() throws IOException {
        try (ReorderBuffer order = new ReorderBuffer(sink, () -> 100)) {
            for (int index : new int[] {9, 0, 4, 7}) {
                order.add(index, Integer.toString(index).getBytes(UTF_8));
            }
            assertThat(seen).containsExactly("0");
            order.drain();
        }
        assertThat(seen).containsExactly("0", "4", "7", "9");
    }

    @Test
    void answersKeepTheirLinesAcrossGaps() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ResultPrinter printer = new ResultPrinter(OutputFormat.ANSWERS, out, false, problem -> {});
        try (ReorderBuffer order = new ReorderBuffer(printer, () -> 100)) {
            for (int index : new int[] {4, 1}) {
                order.add(index, ("{\"status\":\"ok\",\"answer\":" + index + "}").getBytes(UTF_8));
            }
            order.drain();
        }
        printer.finish();
        assertThat(out.toString(UTF_8)).isEqualTo("missing\n1\nmissing\nmissing\n4\n");
    }

    @Test
    void anIndexIsNewOnlyOnce() {
        SeenIndexes indexes = new SeenIndexes();
        assertThat(LongStream.range(0, 50_000).filter(indexes::add).count()).isEqualTo(50_000);
        assertThat(LongStream.range(0, 50_001).filter(indexes::add)).containsExactly(50_000L);
    }

    @Test
    void aTemporaryFileThatCannotBeWrittenIsAnErrorThatNamesItsFolder(@TempDir Path dir) throws IOException {
        String usual = System.setProperty("java.io.tmpdir", dir.resolve("gone").toString());
        try (ReorderBuffer order = new ReorderBuffer(sink, () -> 0)) {
            assertThatThrownBy(() -> order.add(1, new byte[1]))
                    .isInstanceOf(TemporaryFileException.class)
                    .hasMessageContaining(dir.resolve("gone").toString());
        } finally {
            System.setProperty("java.io.tmpdir", usual);
        }
    }
}
