package io.puzzleq.files.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.model.CellLabels;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelFilesTest {
    @Test
    void labelsPastTheRangeOfAnIntGetSixtyFourBits(@TempDir Path folder) throws IOException {
        LongBuffer labels = LongBuffer.wrap(new long[] {0, 3_000_000_000L});
        new LabelFiles(folder).write(0, new CellLabels(new Size(1, 2), false, sink -> sink.accept(labels)));
        byte[] file = Files.readAllBytes(folder.resolve("000000.npy"));
        assertThat(new String(file, UTF_8)).contains("'<i8'");
        assertThat(ByteBuffer.wrap(file)
                        .position(128)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asLongBuffer()
                        .mismatch(labels))
                .isEqualTo(-1);
    }
}
