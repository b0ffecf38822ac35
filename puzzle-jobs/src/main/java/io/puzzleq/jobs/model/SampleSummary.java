package io.puzzleq.jobs.model;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;

/** Exact sums over a sample's boards. For one thread. */
public final class SampleSummary {
    public static final ResultField FIELD = new ResultField("summary");

    /** A sample's result repeats its job's {@code random} in this field. */
    public static final ResultField RANDOM_FIELD = new ResultField("random");

    public static final String UNPROVEN = "unproven";
    public static final String SUM = "Sum";
    public static final String SUM_OF_SQUARES = "SumOfSquares";

    /** Answers from -1 up to here are counted in an array. */
    private final long[] smallAnswers = new long[2048];

    private final SortedMap<Long, Long> largeAnswers = new TreeMap<>();
    private final Map<String, Total> totals = new LinkedHashMap<>();

    /** A sum of numbers that are not negative. */
    public static final class Total {
        private BigInteger settled = BigInteger.ZERO;
        private long recent;

        public void add(long number) {
            if (recent + number < 0) {
                settled = value();
                recent = 0;
            }
            recent += number;
        }

        public void add(BigInteger number) {
            settled = settled.add(number);
        }

        public void countIf(boolean condition) {
            add(condition ? 1 : 0);
        }

        public BigInteger value() {
            return settled.add(BigInteger.valueOf(recent));
        }
    }

    public SampleSummary() {
        unproven();
    }

    public void addAnswer(long answer) {
        addAnswers(answer, 1);
    }

    public void addAnswers(long answer, long boards) {
        if (answer >= -1 && answer + 1 < smallAnswers.length) {
            smallAnswers[(int) answer + 1] += boards;
        } else {
            largeAnswers.merge(answer, boards, Long::sum);
        }
    }

    public Total unproven() {
        return count(UNPROVEN);
    }

    /** Boards of which something is true. */
    public Total count(String name) {
        return totals.computeIfAbsent(name, key -> new Total());
    }

    /** Takes a number for each board, and keeps its sum and its sum of squares. */
    public IntConsumer moments(String name) {
        Total sum = count(name + SUM);
        Total squares = count(name + SUM_OF_SQUARES);
        return number -> {
            sum.add(number);
            squares.add((long) number * number);
        };
    }

    public SortedMap<Long, Long> answers() {
        SortedMap<Long, Long> answers = new TreeMap<>(largeAnswers);
        for (int slot = 0; slot < smallAnswers.length; slot++) {
            if (smallAnswers[slot] > 0) {
                answers.put(slot - 1L, smallAnswers[slot]);
            }
        }
        return answers;
    }

    public long boards() {
        return answers().values().stream().mapToLong(Long::longValue).sum();
    }

    public Map<String, Total> totals() {
        return totals;
    }

    public void writeTo(Answer.Fields result, String random) {
        StringJoiner json = new StringJoiner(",", "{", "}");
        json.add(answers().entrySet().stream()
                .map(pair -> "[" + pair.getKey() + "," + pair.getValue() + "]")
                .collect(Collectors.joining(",", "\"answers\":[", "]")));
        totals.forEach((name, total) -> json.add('"' + name + "\":" + total.value()));
        result.number(ResultField.ANSWER, boards());
        result.json(RANDOM_FIELD, random);
        result.json(FIELD, json.toString());
    }
}
