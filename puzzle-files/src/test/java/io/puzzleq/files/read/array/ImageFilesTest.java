package io.puzzleq.files.read.array;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.SolveFixture;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageFilesTest {
    private static byte[] image(String format, int type, int... colours) throws IOException {
        BufferedImage image = new BufferedImage(3, colours.length / 3, type);
        image.setRGB(0, 0, 3, colours.length / 3, colours, 0, 3);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        assertThat(ImageIO.write(image, format, file)).isTrue();
        return file.toByteArray();
    }

    private static String read(byte[] file, String flags) throws IOException {
        ParsedJob parsed = SolveFixture.parsedJobs(
                        new ByteArrayInputStream(file),
                        SolveFixture.options("--kind donut --open 1 --wrap none " + flags))
                .get(0);
        return parsed instanceof Job job
                ? job.puzzle().grid().toString()
                : ((RejectedJob) parsed).error().message();
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "tiff", "bmp", "gif"})
    void blackIsZeroAndAnyOneOtherColourIsOne(String format) throws IOException {
        int black = 0xFF000000;
        for (int type : new int[] {
            BufferedImage.TYPE_INT_RGB,
            BufferedImage.TYPE_BYTE_GRAY,
            BufferedImage.TYPE_BYTE_BINARY,
            BufferedImage.TYPE_BYTE_INDEXED
        }) {
            int other = type == BufferedImage.TYPE_BYTE_BINARY ? -1 : 0xFFFF0000;
            int[] pixels = "011001100111000"
                    .chars()
                    .map(cell -> cell == '0' ? black : other)
                    .toArray();
            assertThat(read(image(format, type, pixels), "")).isEqualTo("011\n001\n100\n111\n000");
        }
    }

    @Test
    void moreValuesNeedAThreshold() throws IOException {
        byte[] greys = image("png", BufferedImage.TYPE_INT_RGB, 0, 0x808080, 0xFFFFFF, 0x7F7F7F, 0, 0);
        assertThat(read(greys, "")).contains("row 1, cell 3", "--threshold T");
        assertThat(read(greys, "--threshold 127")).isEqualTo("011\n000");
    }

    @Test
    void theSizeIsCheckedBeforeAnythingIsDecoded() throws IOException {
        byte[] file = image("png", BufferedImage.TYPE_INT_RGB, new int[6]);
        ByteBuffer.wrap(file).putInt(16, 40_000).putInt(20, 40_000);
        assertThat(read(file, "")).contains("100,000,000 cells");
    }

    @Test
    void aCutOffImageIsAClearError() throws IOException {
        byte[] file = Arrays.copyOf(image("png", BufferedImage.TYPE_INT_RGB, new int[6]), 44);
        assertThat(SolveFixture.inputError(() -> read(file, ""))).contains("f: the image is damaged");
    }

    @Test
    void aGifThatJavaWouldMisreadIsRefused() throws IOException {
        assertThat(read(image("gif", BufferedImage.TYPE_INT_RGB, 0, 0, 0, -1, -1, -1), ""))
                .contains("interlaced GIF");
    }
}
