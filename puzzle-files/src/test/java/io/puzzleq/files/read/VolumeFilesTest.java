package io.puzzleq.files.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.SolveFixture;
import io.puzzleq.files.resubmit.DeadLetterFormatter;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.solver.Volume;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VolumeFilesTest {
    private final List<String> notes = new ArrayList<>();

    private List<String> read(byte[] file, String flags) throws IOException {
        return SolveFixture.parsedJobs(
                        new ByteArrayInputStream(file), SolveFixture.options("--open 1 --wrap none " + flags, notes))
                .stream()
                .map(parsed -> parsed instanceof Job job
                        ? job.puzzle().board().layers().toString()
                        : ((RejectedJob) parsed).error().message())
                .toList();
    }

    private static byte[] npy(String type, boolean fortran, String shape, byte[] data) {
        String dict = "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': ("
                + shape + "), }\n";
        return ("\u0093NUMPY\1\0" + (char) dict.length() + '\0' + dict + new String(data, ISO_8859_1))
                .getBytes(ISO_8859_1);
    }

    @Test
    void aStackOfVolumesInEitherOrderAndWithAnyOtherValue() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            int count = 1 + random.nextInt(3);
            int layers = 1 + random.nextInt(4);
            int rows = 1 + random.nextInt(4);
            int cols = 1 + random.nextInt(140);
            int cells = layers * rows * cols;
            boolean fortran = random.nextBoolean();
            byte one = (byte) (random.nextBoolean() ? 1 : 255);
            byte[] data = new byte[count * cells];
            List<String> volumes = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                int board = i;
                volumes.add(Volume.from(layers, rows, cols, (layer, row, col) -> {
                            int at = fortran
                                    ? ((col * rows + row) * layers + layer) * count + board
                                    : board * cells + (layer * rows + row) * cols + col;
                            data[at] = random.nextBoolean() ? one : 0;
                            return data[at] != 0;
                        })
                        .toString());
            }
            String shape = (count > 1 ? count + ", " : "") + layers + ", " + rows + ", " + cols;
            assertThat(read(
                            npy("|u1", fortran, shape, data),
                            "--kind volume" + (round % 3 == 0 ? " --threshold 0" : "")))
                    .as("round " + round)
                    .isEqualTo(volumes);
        }
    }

    @Test
    void aThirdValueIsFoundInAnyLayer() throws IOException {
        byte[] data = new byte[2000];
        data[3] = 1;
        data[1011] = 7;
        assertThat(read(npy("|u1", false, "2, 100, 10", data), "--kind volume"))
                .singleElement()
                .asString()
                .contains("layer 2, row 2, cell 2 is neither 0 nor 1");
    }

    @Test
    void anotherKindReadsAStackAndNamesVolumes() throws IOException {
        assertThat(read(SolveFixture.resource("npy/stack-C.npy"), "--kind donut"))
                .hasSize(3);
        assertThat(read(tiff("Deflate", 2, 2), "--kind lights-out")).hasSize(2);
        assertThat(notes).hasSize(2).allMatch(note -> note.endsWith("pass --kind volume"));
        assertThat(SolveFixture.inputError(() -> read(npy("|b1", false, "2, 2, 2, 2", new byte[16]), "--kind donut")))
                .endsWith("pass --kind volume");
    }

    /** Makes a TIFF with a page of two rows for each width. On page n, only cell n of the first row is white. */
    private static byte[] tiff(String compression, int... widths) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
        ImageWriteParam parameters = writer.getDefaultWriteParam();
        parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        parameters.setCompressionType(compression);
        try (ImageOutputStream out = ImageIO.createImageOutputStream(file)) {
            writer.setOutput(out);
            writer.prepareWriteSequence(null);
            for (int page = 0; page < widths.length; page++) {
                BufferedImage image = new BufferedImage(
                        widths[page],
                        2,
                        compression.startsWith("CCITT")
                                ? BufferedImage.TYPE_BYTE_BINARY
                                : BufferedImage.TYPE_BYTE_GRAY);
                image.setRGB(page, 0, -1);
                writer.writeToSequence(new IIOImage(image, null, null), parameters);
            }
            writer.endWriteSequence();
        }
        return file.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"LZW", "Deflate", "PackBits"})
    void aTiffThatIsCutShortIsNeverAThinnerVolume(String compression) throws IOException {
        byte[] whole = tiff(compression, 3, 3, 3);
        for (int length = 8; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            for (String kind : List.of("volume", "donut")) {
                assertThat(SolveFixture.inputError(() -> read(cut, "--kind " + kind)))
                        .contains("cut short");
            }
        }
    }

    /** Makes a TIFF whose pages are 2x2 zeros, with the description, and spare bytes at its end. */
    private static byte[] tiffWithDescription(String description, int pages, int bits, int spareBytes) {
        byte[] text = (description.replace('|', '\n') + '\0').getBytes(UTF_8);
        int data = 8 + pages * 102;
        ByteBuffer file =
                ByteBuffer.allocate(data + 32 + text.length + spareBytes).put("MM\0*\0\0\0\b".getBytes(UTF_8));
        int[][] tags = {
            {256, 3, 1, 2 << 16},
            {257, 3, 1, 2 << 16},
            {258, 3, 1, bits << 16},
            {259, 3, 1, 1 << 16},
            {262, 3, 1, 1 << 16},
            {270, 2, text.length, data + 32},
            {273, 4, 1, data},
            {279, 4, 1, bits / 2}
        };
        for (int page = 1; page <= pages; page++) {
            file.putShort((short) tags.length);
            for (int[] tag : tags) {
                file.putShort((short) tag[0])
                        .putShort((short) tag[1])
                        .putInt(tag[2])
                        .putInt(tag[3]);
            }
            file.putInt(page == pages ? 0 : file.position() + 4);
        }
        return file.put(data + 32, text).array();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ImageJ=1|images=6|channels=2|slices=3;    6; 0;    pages are 2x3 slices
            {"shape": [3, 2, 2, 2]};                  6; 0;    pages are 3x2 slices
            <Pixels SizeC="1" SizeZ="3" SizeT="2">;   6; 0;    pages are 3x2 slices
            ImageJ=1|images=99|slices=99;             1; 0;    00
            ImageJ=1|images=6|channels=6;             6; 0;    00
            {"shape": [1, 6, 2, 2, 1]};               6; 0;    00
            """)
    void aTiffWhosePagesAreNotItsLayersIsInvalid(String description, int pages, int spareBytes, String read)
            throws IOException {
        assertThat(read(tiffWithDescription(description, pages, 8, spareBytes), "--kind volume"))
                .singleElement()
                .asString()
                .contains(read);
    }

    @Test
    void aRefusalNamesWhatWouldHelp() throws IOException {
        assertThat(read(tiffWithDescription("plain", 1, 64, 0), "--kind volume"))
                .singleElement()
                .asString()
                .contains("64-bit integers");
        assertThat(SolveFixture.inputError(() -> read(npy("|b1", false, "8,", new byte[8]), "--kind volume")))
                .endsWith("--size LxRxC");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            01|11||11|10|11;     [["01","11"],["11","10","11"]]
            01|11||01|0||00|01;  [["01","11"],["01","0"],["00","01"]]
            """)
    void aRejectedTextVolumeKeepsAllItsLayersForItsDeadLetter(String text, String grid) throws IOException {
        ReadOptions options = SolveFixture.options("--kind volume", notes);
        ParsedJob broken = SolveFixture.parsedJobs(
                        new ByteArrayInputStream(text.replace('|', '\n').getBytes(UTF_8)), options)
                .get(0);
        assertThat(new String(DeadLetterFormatter.format((RejectedJob) broken, options), UTF_8))
                .isEqualTo("{\"id\":\"f#1\",\"kind\":\"volume\",\"grid\":" + grid + "}");
    }

    @Test
    void aTiffsPagesAreLayers() throws IOException {
        assertThat(read(tiff("LZW", 3, 3, 3), "--kind volume")).containsExactly("100\n000\n\n010\n000\n\n001\n000");
        assertThat(read(tiff("LZW", 3, 4), "--kind volume")).containsExactly("f: page 2 is 2x4, page 1 is 2x3");
        assertThat(notes).isEmpty();
        assertThat(read(tiff("CCITT T.6", 3), "--kind volume")).containsExactly("100\n000");
        assertThat(notes).singleElement().asString().contains("one layer");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
    011~001~~100~110~ => `` => 1
    [[[0 1 1]~  [0 0 1]]~~ [[1 0 0]~  [1 1 0]]] => `` => 1
    [[[0,1,1],[0,0,1]],[[1,0,0],[1,1,0]]] => `` => 1
    [["011","001"],["100","110"]]~[["011","001"],["100","110"]] => `` => 2
    [[["011","001"],["100","110"]],[["011","001"],["100","110"]]] => `` => 2
    [[[[0,1,1],[0,0,1]],[[1,0,0],[1,1,0]]]] => `` => 1
    011001100110~011001100110 => --size 2x2x3 => 2
            011~001~100~110 => --size 2x2x3 => 1
            # 2 2 3~011~001~#~100~110~# end => --size 2x2x3 => 1
            2 3~.##~..#~2 3~#..~##. => `` => 1
            #Layer 1~.##~..#~## layer 2.~#..~##. => `` => 1
    {"grid":[0,1,1,0,0,1,1,0,0,1,1,0]} => --size 2x2x3 => 1
    """)
    void textAndBareArrays(String text, String flags, int count) throws IOException {
        assertThat(read(text.replace('~', '\n').getBytes(UTF_8), "--kind volume " + flags))
                .isEqualTo(Collections.nCopies(count, "011\n001\n\n100\n110"));
        assertThat(notes).isEmpty();
    }

    @Test
    void oneBrokenLayerOfTextBreaksTheVolume() throws IOException {
        assertThat(read("01\n10\n\n01\n1\n\n01\n10\n".getBytes(UTF_8), "--kind volume"))
                .containsExactly("f:5: row 2 has 1 cell, row 1 has 2");
        assertThat(read("..#\n#x.\n..#\n".getBytes(UTF_8), "--kind volume"))
                .singleElement()
                .asString()
                .startsWith("f:2: a grid has two symbols");
        assertThat(read("01\n10\n".repeat(3).getBytes(UTF_8), "--kind volume --size 2x2x2"))
                .containsExactly("f: the file has 6 rows, and 2x2x2 takes 4");
    }
}
