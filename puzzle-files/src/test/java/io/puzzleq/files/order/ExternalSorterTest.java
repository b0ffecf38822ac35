package io.puzzleq.files.order;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalSorterTest {
    /** With no memory, there are so many segments that merging them takes several passes. */
    @ParameterizedTest
    @ValueSource(longs = {0, 2000, 100_000, Long.MAX_VALUE})
    void valuesComeOutByKeyAsOftenAsTheyAreRead(long memory) throws IOException {
        List<String> keys = new ArrayList<>(IntStream.range(0, 12_000)
                .mapToObj(i -> (i % 7 == 0 ? "é" : "") + i % 9000)
                .sorted()
                .toList());
        List<String> expected = keys.stream().map(key -> key + "=" + key).toList();
        Collections.shuffle(keys.subList(1000, keys.size()), new Random(1));
        try (ExternalSorter sorter = new ExternalSorter(() -> memory)) {
            for (String key : keys) {
                sorter.add(key.getBytes(UTF_8), ("=" + key).getBytes(UTF_8));
            }
            assertThat(readAll(sorter)).isEqualTo(expected);
            assertThat(readAll(sorter)).isEqualTo(expected);
        }
    }

    private static List<String> readAll(ExternalSorter sorter) throws IOException {
        List<String> all = new ArrayList<>();
        ExternalSorter.Cursor<ExternalSorter.Item> items = sorter.read();
        for (ExternalSorter.Item item = items.next(); item != null; item = items.next()) {
            all.add(new String(item.key(), UTF_8) + new String(item.value(), UTF_8));
        }
        return all;
    }
}
