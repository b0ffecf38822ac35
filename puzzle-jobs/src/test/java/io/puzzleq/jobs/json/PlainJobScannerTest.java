package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.solver.Grid;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainJobScannerTest {
    private static final String EDITS = "0019aA+/=\"\\,:{}[]. -e2\n\u007f\u00e9\u0130";

    private static Job scan(String text) {
        byte[] padded = ("}{" + text + "\"}}").getBytes(UTF_8);
        return PlainJobScanner.scan(padded, 2, padded.length - 3, ReadOptions.NONE);
    }

    @Test
    void acceptsWhatTheEncoderWritesAndNeverDisagreesWithTheParser() {
        Random random = new Random(1);
        JobId[] ids = {
            null,
            new JobId("0", JobId.Form.INTEGER),
            new JobId("105", JobId.Form.INTEGER),
            new JobId("", JobId.Form.STRING),
            new JobId("a.txt#" + "9".repeat(250), JobId.Form.STRING)
        };
        int editedAndAccepted = 0;
        for (int round = 0; round < 50_000; round++) {
            Kind kind = Kinds.ALL.get(random.nextInt(2));
            Grid grid = Grid.from(2 + random.nextInt(12), 1 + random.nextInt(20), (row, col) -> random.nextBoolean());
            Job job = new Job(
                    new JobIdentity(ids[round % ids.length], null, kind), kind.puzzle(grid, FieldValues.DEFAULTS));
            String text = new String(new JobEncoder().encode(job, random.nextBoolean()), UTF_8);
            assertThat(scan(text)).as(text).isEqualTo(job);

            int at = random.nextInt(text.length());
            String edit = random.nextInt(4) == 0 ? "" : String.valueOf(EDITS.charAt(random.nextInt(EDITS.length())));
            String edited = text.substring(0, at)
                    + edit
                    + text.substring(round % 50 == 0 ? text.length() : at + random.nextInt(2));
            Job scanned = scan(edited);

            if (scanned != null) {
                editedAndAccepted++;
                assertThat(JobDecoder.STRICT.decodeWithParser(ByteBuffer.wrap(edited.getBytes(UTF_8)), line -> "-"))
                        .as(edited)
                        .isEqualTo(scanned);
            }
        }
        assertThat(editedAndAccepted).isBetween(1000, 25_000);
    }
}
