package io.puzzleq.files.read.array;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.SolveFixture;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.options.ValueType;
import io.puzzleq.solver.Grid;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BinarizerTest {
    /** The quick ways for bytes and for usual values must agree with a plain comparison. */
    @ParameterizedTest
    @ValueSource(strings = {"uint8", "int8", ">i2", "float32"})
    void eachCellIsWhatItsValueSays(String name) throws IOException {
        ValueType type = ValueType.parse(name);
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            int low = random.nextInt(256) - (name.equals("uint8") ? 0 : 128);
            int high = low + random.nextInt(100);
            int mode = round % 3;
            int[] values = IntStream.range(0, 1 + random.nextInt(1500))
                    .map(cell -> mode == 0 ? low * random.nextInt(2) : (int) type.valueOf((byte) random.nextInt()))
                    .toArray();
            ByteBuffer bytes = ByteBuffer.allocate(values.length * type.bytes()).order(type.order());
            for (int value : values) {
                switch (type.bytes()) {
                    case 1 -> bytes.put((byte) value);
                    case 2 -> bytes.putShort((short) value);
                    default -> bytes.putFloat(value);
                }
            }
            String flags = "--kind lights-out --format raw --size 1x" + values.length + " --dtype " + name
                    + List.of("", " --threshold " + low, " --phase " + low + ":" + high)
                            .get(mode);
            Job job =
                    (Job) SolveFixture.parsedJobs(new ByteArrayInputStream(bytes.array()), SolveFixture.options(flags))
                            .get(0);
            assertThat(job.puzzle().grid())
                    .as(flags)
                    .isEqualTo(Grid.from(
                            1,
                            values.length,
                            (row, col) -> mode == 0
                                    ? values[col] != 0
                                    : mode == 1 ? values[col] > low : values[col] >= low && values[col] <= high));
        }
    }

    /** These are the values of NumPy's own casts. */
    @Test
    void aNumberIsRoundedToTheTypeOfTheValues() {
        ValueType half = ValueType.parse("float16");
        assertThat(DoubleStream.of(0.2, 2049, 1e-7, -70_000).map(half::round).toArray())
                .containsExactly(0.199951171875, 2048, 0x2p-24, Double.NEGATIVE_INFINITY);
        assertThat(ValueType.parse("f4").round(0.2)).isEqualTo((double) 0.2f);
    }
}
