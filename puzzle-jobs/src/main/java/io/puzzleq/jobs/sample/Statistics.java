package io.puzzleq.jobs.sample;

import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Values;
import io.puzzleq.jobs.json.RandomJson;
import io.puzzleq.jobs.json.ResultSummary;
import io.puzzleq.jobs.read.InputException;
import java.io.IOException;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A sample's means and fractions, by name. */
public record Statistics(String size, double density, long boards, Map<String, Estimate> estimates) {
    /** @param error the standard error, or NaN for a mean of one number */
    public record Estimate(double value, double error) {}

    /** Null unless it is a sample's ok result. */
    public static @Nullable Statistics of(ResultSummary result) throws IOException {
        Kind kind = result.identity().kind();
        if (kind == null || result.get(Summary.FIELD.name()).isEmpty()) {
            return null;
        }
        try {
            Summary summary = new Summary();
            summary.add(result.get(Summary.FIELD.name()));
            Values values =
                    RandomJson.parse(result.get(RandomBoards.ECHO.name())).addTo(Values.DEFAULTS, kind);
            return new Statistics(
                    RandomBoards.size(values).toString(),
                    values.get(RandomBoards.DENSITY),
                    summary.boards(),
                    estimates(summary, kind));
        } catch (BadJob | IllegalArgumentException | ArithmeticException e) {
            throw new InputException("the result with index " + result.get("index") + " is damaged: " + e.getMessage());
        }
    }

    /** The mean answer is of the boards that have one. */
    private static Map<String, Estimate> estimates(Summary summary, Kind kind) {
        Map<String, Estimate> estimates = new LinkedHashMap<>();
        long boards = summary.boards();
        long unsolvable = summary.answers().getOrDefault(-1L, 0L);
        estimates.put("meanAnswer", mean(boards - unsolvable, sumOfPowers(summary, 1), sumOfPowers(summary, 2)));
        if (kind.searches()) {
            estimates.put("unsolvable", fraction(boards, unsolvable));
        }
        summary.totals().forEach((name, total) -> {
            Summary.Total squares = summary.totals().get(name.replaceFirst(Summary.SUM + "$", Summary.SUM_OF_SQUARES));
            if (name.endsWith(Summary.SUM) && squares != null) {
                estimates.put(
                        "mean" + Character.toUpperCase(name.charAt(0))
                                + name.substring(1, Math.max(1, name.length() - Summary.SUM.length())),
                        mean(boards, total.value(), squares.value()));
            } else if (!name.endsWith(Summary.SUM_OF_SQUARES) && (kind.searches() || !name.equals(Summary.UNPROVEN))) {
                estimates.put(name, fraction(boards, total.value().longValue()));
            }
        });
        return estimates;
    }

    private static BigInteger sumOfPowers(Summary summary, int power) {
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
