package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Id;
import io.puzzleq.jobs.Identity;
import io.puzzleq.jobs.JobOptions;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Problem;
import io.puzzleq.jobs.Result;
import io.puzzleq.solver.Grid;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainResultWriterTest {
    private static final String[] BATCHES = {null, "b", "b", "x".repeat(64), "\"odd"};
    private static final String[] METAS = {
        null, null, null, "{\"a\":1,\"status\":\"ok\"}", "\",\\\"status\\\":\\\"ok\\\"\""
    };
    private static final Id[] IDS = {
        null,
        new Id("-105", Id.Form.INTEGER),
        new Id("", Id.Form.STRING),
        new Id("a.txt#" + "9".repeat(250), Id.Form.PLACE),
        new Id(",\"status\":\"ok\"", Id.Form.STRING),
        new Id("caf\u00e9\n", Id.Form.STRING)
    };

    @Test
    void theShortCutsForWritingAResultAndForReadingItsStatusAgreeWithTheLibrary() throws IOException {
        Random random = new Random(1);
        PlainResultWriter writer = new PlainResultWriter();
        ResultEncoder encoder = new ResultEncoder();
        int taken = 0;
        for (int round = 0; round < 5000; round++) {
            Kind kind = Kind.values()[random.nextInt(2)];
            Grid grid = Grid.from(
                    1 + random.nextInt(12),
                    1 + random.nextInt(round % 9 == 0 ? 500 : 20),
                    (row, col) -> random.nextBoolean());
            JobOptions flags = new JobOptions(
                    null,
                    null,
                    null,
                    null,
                    random.nextInt(5) == 0,
                    random.nextInt(5) == 0,
                    null,
                    random.nextInt(5) == 0);
            Identity identity =
                    new Identity(IDS[random.nextInt(IDS.length)], METAS[random.nextInt(METAS.length)], kind);
            Result result = random.nextInt(5) == 0
                    ? Result.error(identity, new Problem(ErrorCode.BAD_GRID, "no"))
                    : Result.ok(
                            identity,
                            JobOptions.NONE.puzzle(kind, grid, null, flags).solve(0, () -> false, bytes -> {}));
            String batch = BATCHES[random.nextInt(BATCHES.length)];
            long index = random.nextInt(4) == 0 ? ResultEncoder.NO_INDEX : random.nextInt(2_000_000_000);
            byte[] expected = encoder.generate(result, batch, index);
            byte[] quick = writer.write(result, batch, index);
            if (quick != null) {
                taken++;
                assertThat(new String(quick, UTF_8)).isEqualTo(new String(expected, UTF_8));
            }
            assertThat(ResultSummary.statusOf(expected)).isEqualTo(result.status());
        }
        assertThat(taken).isBetween(500, 2500);
    }
}
