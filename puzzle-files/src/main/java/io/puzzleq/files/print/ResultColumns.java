package io.puzzleq.files.print;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.RawJson;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.text.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The result fields that a user has chosen to print. */
public record ResultColumns(List<String> names) {
    /** Every field that can be a column, in the order in which messages list them. */
    private static final List<ResultField> FIELDS = Stream.of(
                    ResultField.LEADING.stream(),
                    Kinds.ALL.stream().flatMap(kind -> kind.resultFields().stream()),
                    Stream.of(SampleSummary.RANDOM_FIELD, SampleSummary.FIELD),
                    Stream.of(
                            new ResultField("part"), new ResultField("whole"), Part.SCHEME, Part.DIGEST, Part.MISSING),
                    Stream.of(
                            ResultField.BEST,
                            ResultField.ERROR,
                            new ResultField("errorCode").optional(),
                            ResultField.META))
            .flatMap(group -> group)
            .toList();

    private static final List<String> KNOWN =
            FIELDS.stream().map(ResultField::name).distinct().toList();

    public static final Field<ResultColumns> FIELD = new Field<>(
            "columns",
            FieldType.text(ResultColumns.class, "NAME,...", "some of " + String.join(",", KNOWN), ResultColumns::parse),
            null,
            "The result fields to print, such as id,answer,presses.");

    private static final int ID_WIDTH = 24;
    private static final int MIN_WIDTH = 10;
    private static final Pattern ROWS = Pattern.compile("\\[\"\\d[\\d\",]*+]");

    private static @Nullable ResultColumns parse(String text) {
        List<String> names = Stream.of(text.split(",", -1))
                .map(typed -> KNOWN.stream()
                        .filter(name -> name.equalsIgnoreCase(typed.strip().replace("-", "")))
                        .findFirst()
                        .orElse(""))
                .toList();
        return names.contains("") ? null : new ResultColumns(names);
    }

    /**
     * Picks the output format. If columns are chosen and no format is, CSV replaces JSON Lines as the default. Throws
     * {@link InvalidJobException} if the requested format has no columns.
     */
    public static OutputFormat format(
            @Nullable ResultColumns columns, @Nullable OutputFormat requested, OutputFormat defaultFormat) {
        if (columns != null && (requested == OutputFormat.ANSWERS || requested == OutputFormat.REGIONS)) {
            throw new InvalidJobException(
                    ErrorCode.BAD_FIELD,
                    "the output " + FieldType.format(requested) + " has no columns"
                            + (requested == OutputFormat.REGIONS ? " to choose" : ""));
        }
        return requested != null
                ? requested
                : columns != null && defaultFormat == OutputFormat.JSONL ? OutputFormat.CSV : defaultFormat;
    }

    /** Returns the declaration of each chosen column, once. */
    List<ResultField> fields() {
        return names.stream()
                .distinct()
                .map(name -> FIELDS.stream()
                        .filter(field -> field.name().equals(name))
                        .findFirst()
                        .orElseThrow())
                .toList();
    }

    /** Returns the result with only the chosen fields, each exactly as it was written. */
    byte[] select(byte[] result) {
        List<RawJson> members = new ArrayList<>(
                requireNonNullElse(new RawJson("", new String(result, ISO_8859_1)).children(), List.of()));
        members.removeIf(member ->
                !names.contains(member.name()) && !(member.name().equals("error") && names.contains("errorCode")));
        return RawJson.object(members).getBytes(ISO_8859_1);
    }

    String header(OutputFormat format) {
        return format == OutputFormat.CSV ? String.join(",", names) : aligned(name -> name.toUpperCase(Locale.ROOT));
    }

    String row(OutputFormat format, ParsedResult result) {
        if (format == OutputFormat.TABLE) {
            return aligned(name -> UserText.escape(value(name, result)));
        }
        String row = names.stream()
                .map(name -> switch (name) {
                    case "id" -> CsvRows.id(result);
                    case "meta" -> CsvRows.meta(result);
                    default -> CsvRows.plain(value(name, result));
                })
                .collect(Collectors.joining(","));
        // An empty row is quoted, because CSV readers drop blank lines.
        return row.isEmpty() ? "\"\"" : row;
    }

    /** Widths are fixed, since rows are printed as they come. Nothing is cut to fit. */
    private String aligned(UnaryOperator<String> cell) {
        return names.stream()
                .map(name -> {
                    String text = cell.apply(name);
                    int width = name.equals("id") ? ID_WIDTH : Math.max(MIN_WIDTH, name.length());
                    return text + " ".repeat(Math.max(0, width - text.length()));
                })
                .collect(Collectors.joining("  "))
                .stripTrailing();
    }

    private static String value(String name, ParsedResult result) {
        JobIdentity identity = result.identity();
        return switch (name) {
            case "id" -> identity.id() == null ? "" : identity.id().text();
            case "meta" -> requireNonNullElse(identity.meta(), "");
            case "part" ->
                identity.part() == null
                        ? ""
                        : "[" + identity.part().k() + "," + identity.part().n() + "]";
            case "error" -> result.error() == null ? "" : result.error().message();
            case "errorCode" ->
                result.error() == null ? "" : result.error().code().toString();
            default -> asOneString(result.get(name));
        };
    }

    /**
     * Joins a grid's rows with bars, which is a form that jobs accept. A single row keeps its bar, because a
     * spreadsheet would otherwise turn it into a number.
     */
    private static String asOneString(String json) {
        if (!ROWS.matcher(json).matches()) {
            return json;
        }
        String rows = json.substring(2, json.length() - 2).replace("\",\"", "|");
        return rows.contains("|") ? rows : rows + "|";
    }
}
