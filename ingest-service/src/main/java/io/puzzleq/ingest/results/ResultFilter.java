package io.puzzleq.ingest.results;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.kafka.record.BatchJobKey;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which of a batch's results or jobs a user wants.
 *
 * @param from the lowest index
 * @param limit how many to give at most, of those that match the rest
 */
public record ResultFilter(@Nullable String id, @Nullable Categories only, long from, long limit) {
    static final ResultFilter ALL = new ResultFilter(null, null, 0, Long.MAX_VALUE);

    /** A result that is unproven, unsolvable or solvable is also {@code OK}. */
    public enum Category {
        OK,
        INVALID,
        FAILED,
        CANCELLED,
        UNPROVEN,
        UNSOLVABLE,
        SOLVABLE;

        public boolean includes(ParsedResult result) {
            return switch (this) {
                case OK -> result.status() == ResultStatus.OK;
                case INVALID -> result.status() == ResultStatus.INVALID;
                case FAILED -> result.status() == ResultStatus.FAILED;
                case CANCELLED -> result.status() == ResultStatus.CANCELLED;
                case UNPROVEN -> result.isUnproven();
                case UNSOLVABLE -> result.get("answer").equals("-1");
                case SOLVABLE ->
                    !result.get("optimal").isEmpty() || !result.get("partBound").isEmpty();
            };
        }
    }

    /** A bit for each {@link Category}. */
    public record Categories(int bits) {
        static Categories of(ParsedResult result) {
            int bits = 0;
            for (Category category : Category.values()) {
                bits |= category.includes(result) ? 1 << category.ordinal() : 0;
            }
            return new Categories(bits);
        }

        private static @Nullable Categories parse(String text) {
            List<String> names =
                    Stream.of(Category.values()).map(FieldType::format).toList();
            int[] given = Stream.of(text.toLowerCase(Locale.ROOT).split(",", -1))
                    .mapToInt(name -> names.indexOf(name.strip()))
                    .toArray();
            return IntStream.of(given).anyMatch(category -> category < 0)
                    ? null
                    : new Categories(IntStream.of(given).reduce(0, (bits, category) -> bits | 1 << category));
        }
    }

    private static final Field<String> ID = new Field<>(
            "id", FieldType.text(String.class, "ID", "a job's id", text -> text), null, "Only those with this id.");
    private static final String CATEGORY_NAMES = "ok, invalid, failed, cancelled, unproven, unsolvable or solvable";
    private static final Field<Categories> ONLY = new Field<>(
            "only",
            FieldType.text(Categories.class, "SORT", CATEGORY_NAMES, Categories::parse),
            null,
            "Only those whose result is " + CATEGORY_NAMES + ". Several take commas.");
    private static final Field<Long> FROM =
            new Field<>("from", FieldType.longRange("N", 0, BatchJobKey.MAX_JOBS), 0L, "Start at this index.");
    private static final Field<Long> LIMIT =
            new Field<>("limit", FieldType.longRange("N", 1, Integer.MAX_VALUE), null, "End after so many.");
    public static final List<Parameter> PARAMETERS =
            Stream.<Field<?>>of(ID, ONLY, FROM, LIMIT).map(Parameter::of).toList();

    /** Throws {@link InvalidJobException} if a parameter has an invalid value. */
    public static ResultFilter of(Map<String, String> given) {
        return new ResultFilter(
                ID.findIn(given),
                ONLY.findIn(given),
                requireNonNull(FROM.findIn(given)),
                requireNonNullElse(LIMIT.findIn(given), Long.MAX_VALUE));
    }

    /** Whether all that the filter selects is sure to be among the first {@code count} jobs. */
    public boolean endsWithin(long count) {
        return !filters() && limit <= count - from;
    }

    boolean filters() {
        return id != null || only != null;
    }

    boolean hasId(JobIdentity job) {
        return id == null || job.id() != null && job.id().text().equals(id);
    }

    boolean matches(byte[] result) throws IOException {
        if (!filters()) {
            return true;
        }
        ParsedResult parsed = ParsedResult.parse(result);
        return hasId(parsed.identity()) && (only == null || (only.bits & Categories.of(parsed).bits) != 0);
    }
}
