package io.puzzleq.files.read.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.input.TextSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonJobTextTest {
    private static final String EDITS = "{}[]\"\\,: \t\nx/*\u00a0";

    private static TextSource source(String text) throws IOException {
        TextSource source = new TextSource("-", new ByteArrayInputStream(text.getBytes(UTF_8)));
        source.peek();
        return source;
    }

    @Test
    void theFastPathReadsTheSameTextAsTheGeneralPath() throws IOException {
        Random random = new Random(1);
        int accepted = 0;
        for (int round = 0; round < 5000; round++) {
            StringBuilder text = new StringBuilder("{\"id\":\"a}\", \"grid\":[[0],[1]],\"meta\":{}}\n{}\n");
            for (int edit = 0; edit < round % 4; edit++) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(2), String.valueOf(EDITS.charAt(random.nextInt(EDITS.length()))));
            }
            TextSource quick = source(text.toString());
            byte[] line = JsonJobText.readIfOnePlainLine(quick);
            TextSource slow = source(text.toString());
            if (line != null) {
                accepted++;
                assertThat(line).as("%s", text).isEqualTo(new JsonJobText(slow, false, 0, false).collect(new byte[8]));
            }
            assertThat(quick.offset()).as("%s", text).isEqualTo(slow.offset());
        }
        assertThat(accepted).isBetween(1500, 4500);
    }
}
