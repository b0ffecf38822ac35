package io.puzzleq.files.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.solve.MemoryBudget;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class BoundedJobListTest {
    @Test
    void aDeadlineGivesNoResultRatherThanAWorseOne() throws Exception {
        byte[] board = ("1".repeat(159) + "\n").repeat(159).getBytes(UTF_8);
        ReadOptions options =
                ReadOptions.of(Map.of("kind", "lights-out", "timeLimitMs", "600000"), ParameterSyntax.NONE, note -> {});
        BoundedJobList input = BoundedJobList.read(
                JobReaders.open("-", new ByteArrayInputStream(board), options), Duration.ofHours(1));
        List<byte[]> results = new ArrayList<>();
        AtomicLong nanos = new AtomicLong();
        LongSupplier oneSecondPerReading =
                () -> nanos.addAndGet(Duration.ofSeconds(1).toNanos());

        assertThatThrownBy(() ->
                        input.solve(MemoryBudget.ofHeap(), Duration.ofSeconds(3), results::add, oneSecondPerReading))
                .hasMessageContaining("took longer than the limit of 3 s");
        assertThat(results).isEmpty();
    }

    @Test
    void jobsThatFinishBeforeTheDeadlineKeepTheirResults() throws Exception {
        byte[] jobs = "{\"kind\":\"donut\",\"grid\":\"0\"}\n".repeat(3).getBytes(UTF_8);
        BoundedJobList input = BoundedJobList.read(
                JobReaders.open("-", new ByteArrayInputStream(jobs), ReadOptions.NONE), Duration.ofHours(1));
        List<byte[]> results = new ArrayList<>();
        LongSupplier oneSecondPerResult =
                () -> Duration.ofSeconds(results.size()).toNanos();

        assertThatThrownBy(() ->
                        input.solve(MemoryBudget.ofHeap(), Duration.ofSeconds(2), results::add, oneSecondPerResult))
                .isInstanceOf(BoundedJobList.LimitExceededException.class);
        assertThat(results).hasSize(2);
    }

    @Test
    void aLargeImageIsRefusedBeforeItsPixelsAreRead() throws Exception {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(3000, 3000, BufferedImage.TYPE_BYTE_BINARY), "png", png);
        JobReader onlyItsStart = JobReaders.open(
                "-",
                new ByteArrayInputStream(png.toByteArray(), 0, 100),
                ReadOptions.of(Map.of("kind", "donut"), ParameterSyntax.NONE, note -> {}));
        assertThatThrownBy(() -> BoundedJobList.read(onlyItsStart, Duration.ofHours(1)))
                .hasMessageContaining("4,194,304 cells");
    }
}
