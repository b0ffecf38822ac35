package io.puzzleq.files.read.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.input.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonFrameTest {
    private static final String EDITS = "{}[]\"\\,: \t\nx/*\u00a0";

    private static Source source(String text) throws IOException {
        Source source = new Source("-", new ByteArrayInputStream(text.getBytes(UTF_8)));
        source.peek();
        return source;
    }

    @Test
    void theShortCutTakesJustWhatAFrameWould() throws IOException {
        Random random = new Random(1);
        int taken = 0;
        for (int round = 0; round < 5000; round++) {
            StringBuilder text = new StringBuilder("{\"id\":\"a}\", \"grid\":[[0],[1]],\"meta\":{}}\n{}\n");
            for (int edit = 0; edit < round % 4; edit++) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(2), String.valueOf(EDITS.charAt(random.nextInt(EDITS.length()))));
            }
            Source quick = source(text.toString());
            byte[] line = JsonFrame.takeIfOnePlainLine(quick);
            Source slow = source(text.toString());
            if (line != null) {
                taken++;
                assertThat(line).as("%s", text).isEqualTo(new JsonFrame(slow, false, 0, false).collect(new byte[8]));
            }
            assertThat(quick.offset()).as("%s", text).isEqualTo(slow.offset());
        }
        assertThat(taken).isBetween(1500, 4500);
    }
}
