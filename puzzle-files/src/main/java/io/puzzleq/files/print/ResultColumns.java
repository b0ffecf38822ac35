package io.puzzleq.files.print;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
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
    private static final String JOB = "job";
    private static final String GRID = "grid";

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
                            ResultField.META,
                            new ResultField(JOB).optional(),
                            new ResultField(GRID).optional()))
            .flatMap(group -> group)
            .toList();

    private static final List<String> KNOWN =
            FIELDS.stream().map(ResultField::name).distinct().toList();

    public static final Field<ResultColumns> FIELD = new Field<>(
            "columns",
            FieldType.text(ResultColumns.class, "NAME,...", "some of " + String.join(",", KNOWN), ResultColumns::parse),
            null,
            "The result fields to print, such as id,answer,presses,meta.split.");

    private static final int ID_WIDTH = 24;
    private static final int MIN_WIDTH = 10;
    private static final Pattern ROWS = Pattern.compile("\\[\"[\\d_][\\d_\",]*+]");

    private static @Nullable ResultColumns parse(String text) {
        List<String> names = new ArrayList<>();
        for (String typed : text.split(",", -1)) {
            String root = rootOf(typed.strip());
            String known = KNOWN.stream()
                    .filter(name -> name.equalsIgnoreCase(root.replace("-", "")))
                    .findFirst()
                    .orElse(null);
            if (known == null) {
                return null;
            }
            names.add(known + typed.strip().substring(root.length()));
        }
        return new ResultColumns(names);
    }

    /** Returns the part of a name such as {@code meta.split} that is a result's own field. */
    private static String rootOf(String name) {
        return name.substring(0, (name + ".").indexOf('.'));
    }

    private static boolean isNested(String name) {
        return name.equals(GRID) || name.contains(".");
    }

    /** Whether the results must have their jobs. */
    public boolean needJobs() {
        return names.stream().map(ResultColumns::rootOf).anyMatch(root -> root.equals(JOB) || root.equals(GRID));
    }

    /** Returns the value at a nested name, with one character for each byte, or null if the result has none there. */
    private static @Nullable RawJson find(String name, byte[] result) {
        return find(
                rootOf(name).equals(GRID) ? JOB + "." + name : name, new RawJson("", new String(result, ISO_8859_1)));
    }

    /** A member's own name may have dots, and an array's elements go by their number. */
    private static @Nullable RawJson find(String path, RawJson within) {
        List<RawJson> children = requireNonNullElse(within.children(), List.of());
        for (int i = 0; i < children.size(); i++) {
            String key = within.isArray()
                    ? Integer.toString(i)
                    : new String(children.get(i).name().getBytes(ISO_8859_1), UTF_8);
            RawJson found = path.equals(key)
                    ? children.get(i)
                    : path.startsWith(key + ".") ? find(path.substring(key.length() + 1), children.get(i)) : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    static boolean has(String name, byte[] result) {
        return find(name, result) != null;
    }

    List<String> nestedNames() {
        return names.stream().filter(ResultColumns::isNested).distinct().toList();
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
                .filter(name -> !isNested(name))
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
        for (String name : nestedNames()) {
            RawJson found = find(name, result);
            if (found != null) {
                members.add(new RawJson(RawJson.asByteChars(name), found.text()));
            }
        }
        return RawJson.object(members).getBytes(ISO_8859_1);
    }

    String header(OutputFormat format) {
        return format == OutputFormat.CSV
                ? names.stream().map(CsvRows::text).collect(Collectors.joining(","))
                : aligned(name -> name.toUpperCase(Locale.ROOT));
    }

    String row(OutputFormat format, ParsedResult result, byte[] json) {
        if (format == OutputFormat.TABLE) {
            return aligned(name -> UserText.escape(
                    isNested(name) ? nestedValue(name, json, UnaryOperator.identity()) : value(name, result)));
        }
        String row = names.stream()
                .map(name -> switch (name) {
                    case "id" -> CsvRows.id(result);
                    case "meta" -> CsvRows.meta(result);
                    default ->
                        isNested(name) ? nestedValue(name, json, CsvRows::text) : CsvRows.plain(value(name, result));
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

    /** @param guard is applied to all but a number, which must stay one even if it is negative */
    private static String nestedValue(String name, byte[] result, UnaryOperator<String> guard) {
        RawJson found = find(name, result);
        if (found == null || found.text().equals("null")) {
            return "";
        }
        String json = new String(found.text().getBytes(ISO_8859_1), UTF_8);
        return json.matches("-?\\d.*")
                ? json
                : guard.apply(json.startsWith("\"") ? requireNonNullElse(found.string(), json) : asOneString(json));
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
