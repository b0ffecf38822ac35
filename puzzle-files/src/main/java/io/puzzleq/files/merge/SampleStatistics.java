package io.puzzleq.files.merge;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.sample.SampleSpec;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A sample's means and fractions, by name. */
public record SampleStatistics(String size, double density, long boards, Map<String, Estimate> estimates) {
    /** @param error the standard error, or NaN for a mean of one number */
    public record Estimate(double value, double error) {}

    /** Returns null unless it is a sample's ok result. The result must have passed {@link ResultChecker}. */
    static @Nullable SampleStatistics of(ParsedResult result) {
        if (!SampleResult.isSample(result)) {
            return null;
        }
        SampleResult sample = SampleResult.parse(result);
        return new SampleStatistics(
                SampleSpec.size(sample.values()).toString(),
                sample.values().get(SampleSpec.DENSITY),
                sample.summary().boards(),
                estimates(sample.summary(), requireNonNull(result.identity().kind())));
    }

    /** Refuses samples whose estimates have too many different names to be columns of one table or panels of one plot. */
    public static void checkNameCount(int names) throws ResultMerger.MergeException {
        if (names > SampleResult.MAX_TOTALS) {
            throw new ResultMerger.MergeException(
                    "the samples have more than " + SampleResult.MAX_TOTALS + " different statistics");
        }
    }

    /** The mean answer leaves out unsolvable boards. */
    private static Map<String, Estimate> estimates(SampleSummary summary, Kind kind) {
        Map<String, Estimate> estimates = new LinkedHashMap<>();
        long boards = summary.boards();
        long unsolvable = summary.answers().getOrDefault(-1L, 0L);
        estimates.put("meanAnswer", mean(boards - unsolvable, sumOfPowers(summary, 1), sumOfPowers(summary, 2)));
        if (kind.searches()) {
            estimates.put("unsolvable", fraction(boards, unsolvable));
        }
        summary.totals().forEach((name, total) -> {
            SampleSummary.Total squares = summary.squaresOf(name);
            if (squares != null) {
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
        double scaledVariance =
                squares.multiply(BigInteger.valueOf(count)).subtract(sum.pow(2)).doubleValue();
        return new Estimate(sum.doubleValue() / count, Math.sqrt(scaledVariance / (count - 1)) / count);
    }

    private static Estimate fraction(long boards, long count) {
        double fraction = (double) count / boards;
        return new Estimate(fraction, Math.sqrt(fraction * (1 - fraction) / boards));
    }
}
