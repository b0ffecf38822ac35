package io.puzzleq.files.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Merges inputs that would not fit in the 256 MiB heap that this module's tests have. */
class MergeMemoryTest {
    private static byte[] cancelledPart(int index, int k, String meta) {
        return ("{\"index\":" + index + ",\"meta\":\"" + meta + "\",\"kind\":\"donut\",\"part\":[" + k
                        + ",1000000000],\"whole\":\"0-a\",\"status\":\"cancelled\"}")
                .getBytes(UTF_8);
    }

    @Test
    void waitingResultsAndUnsolvedPartsStayOnDisk() throws IOException {
        String padding = "x".repeat(4000);
        int count = 40_000;
        try (ResultMerger merger = new ResultMerger(1 << 20, () -> 32 << 20)) {
            for (int i = count - 1; i >= 0; i--) {
                merger.accept(cancelledPart(i, i, padding));
                merger.accept(("{\"index\":" + (1_000_000_000 + i) + ",\"meta\":\"" + padding
                                + "\",\"status\":\"cancelled\"}")
                        .getBytes(UTF_8));
            }
            MergedResults merged = merger.finish(false);
            int[] next = {0};
            merged.copyTo(json -> assertThat(ResultJson.find(json, "index")).isEqualTo(Integer.toString(next[0]++)));
            assertThat(next[0]).isEqualTo(count + 1);
            List<String> shortfalls = new ArrayList<>();
            merged.reportShortfalls(false, shortfalls::add);
            assertThat(shortfalls)
                    .containsExactly(
                            "the job at index 0: parts 0 to 39999 of 1000000000 are cancelled",
                            "the job at index 0: parts 40000 to 999999999 of 1000000000 are missing");
        }
    }

    @Test
    void partsAtTooManyPositionsAreRefusedByIndex() throws IOException {
        try (ResultMerger merger = new ResultMerger(100 * PartPositions.BYTES_PER_BLOCK, () -> 1 << 20)) {
            for (int k = 0; k <= 100; k++) {
                merger.accept(cancelledPart(2 * k, k, ""));
            }
            assertThatThrownBy(() -> merger.finish(false))
                    .isInstanceOf(ResultMerger.MergeException.class)
                    .hasMessageContainingAll("index 200: can't merge", "more than 100 positions");
        }
    }
}
