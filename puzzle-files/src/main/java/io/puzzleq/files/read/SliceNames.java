package io.puzzleq.files.read;

import io.puzzleq.files.input.InputException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds out from their names whether some slices are one whole series. */
final class SliceNames {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    private SliceNames() {}

    /** Throws if a folder has a numbered series and other slices beside it, such as a preview or a second series. */
    static void checkOneSeries(List<String> slices) throws InputException {
        Map<String, List<String>> byPattern =
                slices.stream().collect(Collectors.groupingBy(SliceNames::pattern, TreeMap::new, Collectors.toList()));
        List<String> longest = Collections.max(byPattern.values(), Comparator.comparingInt(List::size));
        for (List<String> series : byPattern.values()) {
            if (longest.size() > 1 && !series.equals(longest)) {
                throw new InputException(series.get(0) + ": this is not named like the slice " + longest.get(0)
                        + ", so it may not belong to their volume; move it away, or name the slices after --stack");
            }
        }
    }

    private static String pattern(String file) {
        return NUMBER.matcher(file.toLowerCase(Locale.ROOT).replace(".tiff", ".tif"))
                .replaceAll("0");
    }

    /** Returns the first slice whose number doesn't follow from those before it, as after a gap, or null. */
    static @Nullable String firstOutOfStep(List<String> inOrder) {
        for (int i = 2; i < inOrder.size(); i++) {
            if (!step(inOrder.get(i - 1), inOrder.get(i)).equals(step(inOrder.get(0), inOrder.get(1)))) {
                return inOrder.get(i);
            }
        }
        return null;
    }

    private static List<Long> step(String from, String to) {
        long[] before = numbers(from);
        long[] after = numbers(to);
        return IntStream.range(0, Math.min(before.length, after.length))
                .mapToObj(i -> after[i] - before[i])
                .toList();
    }

    private static long[] numbers(String file) {
        return NUMBER.matcher(file)
                .results()
                .mapToLong(number -> Long.parseLong(number.group()))
                .toArray();
    }
}
