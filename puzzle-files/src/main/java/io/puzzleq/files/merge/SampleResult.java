package io.puzzleq.files.merge;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.field.RawFieldValue;
import io.puzzleq.jobs.json.JsonSupport;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.SampleSpecDecoder;
import io.puzzleq.jobs.kinds.regions.RegionKind;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.sample.SampleSpec;
import io.puzzleq.jobs.text.UserText;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The ok result of a sample or of one of its parts, checked against the boards that it must cover.
 *
 * @param values those of its {@code random}
 */
record SampleResult(FieldValues values, SampleSummary summary) {
    /** Each total is a column of a table and a panel of a plot. The built-in kinds have 11 between them. */
    static final int MAX_TOTALS = 32;

    private static final int MAX_PRESSES_OF_A_CELL = 8;
    private static final Pattern TOTAL_NAME = Pattern.compile("[A-Za-z]{1,64}");
    private static final Pattern TOTAL = Pattern.compile("\\d{1,40}");

    static boolean isSample(ParsedResult result) {
        return result.status() == ResultStatus.OK
                && result.identity().kind() != null
                && !(result.get(SampleSummary.FIELD.name()).isEmpty()
                        && result.get(SampleSummary.RANDOM_FIELD.name()).isEmpty());
    }

    static SampleResult parse(ParsedResult result) {
        return parse(
                requireNonNull(result.identity().kind()), result.identity().part(), field -> result.get(field.name()));
    }

    /** A damaged result throws {@link IllegalArgumentException} or {@code InvalidJobException}. */
    static SampleResult parse(Kind kind, @Nullable Part part, Function<ResultField, String> result) {
        String random = result.apply(SampleSummary.RANDOM_FIELD);
        require(random.startsWith("{"), "random must be an object");
        try {
            SampleSpec spec = SampleSpecDecoder.parse(random);
            FieldValues values = spec.addTo(FieldValues.DEFAULTS, kind);
            long boards = expectedBoards(spec, part, result);
            long cells = SampleSpec.size(values).cells();
            long maxAnswer = kind.searches()
                    ? MAX_PRESSES_OF_A_CELL * cells
                    : kind instanceof RegionKind ? cells : Long.MAX_VALUE;
            SampleSummary summary = readSummary(
                    result.apply(SampleSummary.FIELD), boards, kind instanceof RegionKind ? 0 : -1, maxAnswer);
            checkTotals(summary, boards, Math.min(maxAnswer, Integer.MAX_VALUE));
            return new SampleResult(values, summary);
        } catch (IOException e) {
            throw new IllegalArgumentException("random and summary must be JSON objects", e);
        }
    }

    /** Returns the result's {@code answer}, which is its number of boards, once that agrees with {@code random}. */
    private static long expectedBoards(SampleSpec spec, @Nullable Part part, Function<ResultField, String> result) {
        RawFieldValue given = spec.members().get("count");
        long count = given == null ? 1 : new BigDecimal(given.text()).longValueExact();
        long boards = ParsedResult.integer("answer", result.apply(ResultField.ANSWER), 0, SampleSpec.MAX_BOARDS);
        long expected = part == null ? count : part.shareOf(count);
        boolean lacksParts = part == null && !result.apply(Part.MISSING).isEmpty();
        if (lacksParts ? boards > expected : boards != expected) {
            throw new IllegalArgumentException("answer is " + boards + ", but "
                    + (part == null ? "the sample" : "part " + part.k() + " of " + part.n()) + " has " + expected
                    + " boards");
        }
        return boards;
    }

    private static SampleSummary readSummary(String json, long boards, long minAnswer, long maxAnswer)
            throws IOException {
        SampleSummary summary = new SampleSummary();
        Set<String> names = new HashSet<>();
        try (JsonParser parser = JsonSupport.FACTORY.createParser(json)) {
            require(parser.nextToken() == JsonToken.START_OBJECT, "summary must be an object");
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                require(names.add(name), "summary has a field twice");
                require(names.size() <= MAX_TOTALS, "summary has more than " + MAX_TOTALS + " fields");
                if (name.equals("answers")) {
                    readAnswers(parser, summary, boards, minAnswer, maxAnswer);
                } else if (TOTAL_NAME.matcher(name).matches()) {
                    // The digits are checked first, because expanding a number such as 1e99999999 takes minutes.
                    if (!TOTAL.matcher(parser.getText()).matches()) {
                        throw new IllegalArgumentException(
                                name + " must be a count in plain digits, not " + UserText.quote(parser.getText()));
                    }
                    summary.count(name).add(new BigInteger(parser.getText()));
                }
                parser.skipChildren();
            }
        }
        require(
                names.contains("answers") && names.contains(SampleSummary.UNPROVEN),
                "summary needs answers and unproven");
        return summary;
    }

    private static void readAnswers(
            JsonParser parser, SampleSummary summary, long boards, long minAnswer, long maxAnswer) throws IOException {
        String format = "answers must be [answer,boards] pairs, by rising answer";
        require(parser.currentToken() == JsonToken.START_ARRAY, format);
        long sum = 0;
        long previous = Long.MIN_VALUE;
        while (parser.nextToken() == JsonToken.START_ARRAY) {
            require(parser.nextToken().isNumeric(), format);
            long answer = ParsedResult.integer("an answer in answers", parser.getText(), minAnswer, maxAnswer);
            require(parser.nextToken().isNumeric(), format);
            long count = ParsedResult.integer("a count in answers", parser.getText(), 0, boards);
            require(parser.nextToken() == JsonToken.END_ARRAY && answer > previous, format);
            previous = answer;
            sum = Math.min(Long.MAX_VALUE - boards, sum + count);
            summary.addAnswers(answer, count);
        }
        require(parser.currentToken() == JsonToken.END_ARRAY, format);
        if (sum != boards) {
            throw new IllegalArgumentException("answers adds up to " + sum + " boards, not " + boards);
        }
    }

    /** @param maxNumber the most that one board can add to a sum */
    private static void checkTotals(SampleSummary summary, long boards, long maxNumber) {
        BigInteger allBoards = BigInteger.valueOf(boards);
        BigInteger max = BigInteger.valueOf(maxNumber);
        summary.totals().forEach((name, total) -> {
            int power = name.endsWith(SampleSummary.SUM_OF_SQUARES) ? 2 : name.endsWith(SampleSummary.SUM) ? 1 : 0;
            if (total.value().compareTo(allBoards.multiply(max.pow(power))) > 0) {
                throw new IllegalArgumentException(
                        name + " is " + total.value() + ", which is too much for " + boards + " boards");
            }
            SampleSummary.Total squares = summary.squaresOf(name);
            if (squares != null
                    && (total.value().pow(2).compareTo(squares.value().multiply(allBoards)) > 0
                            || squares.value().compareTo(total.value().multiply(max)) > 0)) {
                throw new IllegalArgumentException(name + " contradicts its sum of squares");
            }
        });
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
