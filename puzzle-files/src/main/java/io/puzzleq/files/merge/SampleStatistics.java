package io.puzzleq.files.merge;

import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.RandomJson;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.sample.SampleSpec;
import java.io.IOException;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A sample's means and fractions, by name. */
public record SampleStatistics(String size, double density, long boards, Map<String, Estimate> estimates) {
    /** @param error the standard error, or NaN for a mean of one number */
    public record Estimate(double value, double error) {}

    /** Null unless it is a sample's ok result. */
    public static @Nullable SampleStatistics of(ParsedResult result) throws IOException {
        Kind kind = result.identity().kind();
        if (kind == null || result.get(SampleSummary.FIELD.name()).isEmpty()) {
            return null;
        }
        try {
            SampleSummary summary = new SampleSummary();
            SummaryJson.addTo(summary, result.get(SampleSummary.FIELD.name()));
            FieldValues values = RandomJson.parse(result.get(SampleSummary.RANDOM_FIELD.name()))
                    .addTo(FieldValues.DEFAULTS, kind);
            return new SampleStatistics(
                    SampleSpec.size(values).toString(),
                    values.get(SampleSpec.DENSITY),
                    summary.boards(),
                    estimates(summary, kind));
        } catch (InvalidJobException | IllegalArgumentException | ArithmeticException e) {
            throw new InputException("the result with index " + result.get("index") + " is damaged: " + e.getMessage());
        }
    }

    /** The mean answer is of the boards that have one. */
    private static Map<String, Estimate> estimates(SampleSummary summary, Kind kind) {
        Map<String, Estimate> estimates = new LinkedHashMap<>();
        long boards = summary.boards();
        long unsolvable = summary.answers().getOrDefault(-1L, 0L);
        estimates.put("meanAnswer", mean(boards - unsolvable, sumOfPowers(summary, 1), sumOfPowers(summary, 2)));
        if (kind.searches()) {
            estimates.put("unsolvable", fraction(boards, unsolvable));
        }
        summary.totals().forEach((name, total) -> {
            SampleSummary.Total squares =
                    summary.totals().get(name.replaceFirst(SampleSummary.SUM + "$", SampleSummary.SUM_OF_SQUARES));
            if (name.endsWith(SampleSummary.SUM) && squares != null) {
                estimates.put(
                        "mean" + Character.toUpperCase(name.charAt(0))
                                + name.substring(1, Math.max(1, name.length() - SampleSummary.SUM.length())),
                        mean(boards, total.value(), squares.value()));
            } else if (!name.endsWith(SampleSummary.SUM_OF_SQUARES)
                    && (kind.searches() || !name.equals(SampleSummary.UNPROVEN))) {
                estimates.put(name, fraction(boards, total.value().longValue()));
            }
        });
        return estimates;
    }

    private static BigInteger sumOfPowers(SampleSummary summary, int power) {
        return summary.answers().tailMap(0L).entrySet().stream()
                .map(pair -> BigInteger.valueOf(pair.getKey()).pow(power).multiply(BigInteger.valueOf(pair.getValue())))
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    private static Estimate mean(long count, BigInteger sum, BigInteger squares) {
        double spread =
                squares.multiply(BigInteger.valueOf(count)).subtract(sum.pow(2)).doubleValue();
        return new Estimate(sum.doubleValue() / count, Math.sqrt(spread / (count - 1)) / count);
    }

    private static Estimate fraction(long boards, long count) {
        double share = (double) count / boards;
        return new Estimate(share, Math.sqrt(share * (1 - share) / boards));
    }
}
