package io.puzzleq.jobs.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonFrameTest {
    private static final String EDITS = "{}[]\"\\,: \t\nx\u00a0";

    private static Chars chars(String text) throws IOException {
        Chars chars = new Chars("-", new StringReader(text));
        chars.peek();
        return chars;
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
            Chars quick = chars(text.toString());
            char[] line = JsonFrame.takeIfOnePlainLine(quick);
            Chars slow = chars(text.toString());
            if (line != null) {
                taken++;
                char[] framed = new char[100];
                int length = new JsonFrame(slow, false, 0).read(framed, 0, framed.length);
                assertThat(new String(line)).as("%s", text).isEqualTo(new String(framed, 0, length));
            }
            assertThat(quick.offset()).as("%s", text).isEqualTo(slow.offset());
        }
        assertThat(taken).isBetween(1500, 4500);
    }
}
