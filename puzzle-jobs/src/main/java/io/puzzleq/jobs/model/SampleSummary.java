package io.puzzleq.jobs.model;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Exact sums over a sample's boards. For one thread. */
public final class SampleSummary {
    public static final ResultField FIELD = new ResultField("summary");

    /** A sample's result repeats its job's {@code random} in this field. */
    public static final ResultField RANDOM_FIELD = new ResultField("random");

    public static final String UNPROVEN = "unproven";
    public static final String SUM = "Sum";
    public static final String SUM_OF_SQUARES = "SumOfSquares";

    private static final int ARRAY_LENGTH = 2048;

    /** Counts answers from -1 up, faster than the map. It is allocated on first use, because a merge never needs it. */
    private long[] smallAnswers = {};

    private final SortedMap<Long, Long> otherAnswers = new TreeMap<>();
    private final Map<String, Total> totals = new LinkedHashMap<>();

    /** A sum of numbers that are not negative. It adds in a long, and carries that over before it overflows. */
    public static final class Total {
        private BigInteger carried = BigInteger.ZERO;
        private long recent;

        public void add(long number) {
            if (recent + number < 0) {
                carried = value();
                recent = 0;
            }
            recent += number;
        }

        public void add(BigInteger number) {
            carried = carried.add(number);
        }

        public void countIf(boolean condition) {
            add(condition ? 1 : 0);
        }

        public BigInteger value() {
            return carried.add(BigInteger.valueOf(recent));
        }
    }

    public SampleSummary() {
        unproven();
    }

    public void addAnswer(long answer) {
        if (answer >= -1 && answer < smallAnswers.length - 1) {
            smallAnswers[(int) answer + 1]++;
            return;
        }
        if (smallAnswers.length == 0) {
            smallAnswers = new long[ARRAY_LENGTH];
        }
        addAnswers(answer, 1);
    }

    public void addAnswers(long answer, long boards) {
        if (boards > 0) {
            otherAnswers.merge(answer, boards, Long::sum);
        }
    }

    public void addAll(SampleSummary other) {
        other.answers().forEach(this::addAnswers);
        other.totals.forEach((name, total) -> count(name).add(total.value()));
    }

    public Total unproven() {
        return count(UNPROVEN);
    }

    /** The total with this name, which starts at 0. Most count the boards of which something is true. */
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

    /** The sum of squares that {@link #moments} keeps beside the total with this name, or null if there is none. */
    public @Nullable Total squaresOf(String name) {
        return name.endsWith(SUM) ? totals.get(name.substring(0, name.length() - SUM.length()) + SUM_OF_SQUARES) : null;
    }

    public SortedMap<Long, Long> answers() {
        SortedMap<Long, Long> answers = new TreeMap<>(otherAnswers);
        for (int i = 0; i < smallAnswers.length; i++) {
            if (smallAnswers[i] > 0) {
                answers.merge(i - 1L, smallAnswers[i], Long::sum);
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

    public void save(DataOutput out) throws IOException {
        SortedMap<Long, Long> answers = answers();
        out.writeInt(answers.size());
        for (Map.Entry<Long, Long> answer : answers.entrySet()) {
            out.writeLong(answer.getKey());
            out.writeLong(answer.getValue());
        }
        out.writeInt(totals.size());
        for (Map.Entry<String, Total> total : totals.entrySet()) {
            out.writeUTF(total.getKey());
            out.writeUTF(total.getValue().value().toString());
        }
    }

    /** Adds what {@link #save} wrote. */
    public void addSaved(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            addAnswers(in.readLong(), in.readLong());
        }
        for (int left = in.readInt(); left > 0; left--) {
            count(in.readUTF()).add(new BigInteger(in.readUTF()));
        }
    }

    public void writeTo(Answer.FieldWriter result, String random) {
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
