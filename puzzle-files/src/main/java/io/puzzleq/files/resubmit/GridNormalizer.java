package io.puzzleq.files.resubmit;

import static java.util.stream.Collectors.joining;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.json.RawJson;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.symbols.CellSymbols;
import io.puzzleq.jobs.symbols.TextRow;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Rewrites a rejected job's grid so that reading it needs neither {@code symbols} nor {@code size}. */
final class GridNormalizer {
    private GridNormalizer() {}

    static String of(RawJson grid, ReadOptions options) {
        Size size = options.find(ReadOptions.SIZE);
        String digits = options.symbols().areCustom() ? toDigits(grid, options.symbols()) : grid.text();
        return size == null || size.rows() == 1 || size.hasLayers() ? digits : reshaped(new RawJson("", digits), size);
    }

    private static String toDigits(RawJson value, CellSymbols symbols) {
        List<RawJson> children = value.isArray() ? value.children() : null;
        if (children != null) {
            return children.stream().map(part -> toDigits(part, symbols)).collect(joining(",", "[", "]"));
        }
        String string = value.string();
        if (string != null) {
            return RawJson.quoted(RawJson.asByteChars(symbols.toDigits(string)));
        }
        return value.text().length() == 1 ? symbols.toDigits(value.text()) : value.text();
    }

    private static String reshaped(RawJson grid, Size size) {
        List<RawJson> children = grid.isArray() ? grid.children() : List.of(grid);
        if (children == null || children.isEmpty()) {
            return grid.text();
        }
        String line = children.get(0).string();
        if (children.size() == 1 && line != null && line.chars().noneMatch(c -> c == '\n' || c == '|')) {
            String cells = TextRow.trim(line);
            boolean separated = cells.chars().anyMatch(c -> TextRow.isSeparator((char) c));
            return rows(
                    separated
                            ? List.of(cells.split("\\h*[,;]\\h*|\\h+"))
                            : cells.codePoints().mapToObj(Character::toString).toList(),
                    size,
                    row -> RawJson.quoted(RawJson.asByteChars(String.join(separated ? "," : "", row))));
        }
        if (children.size() == 1 && children.get(0).isArray()) {
            return reshaped(children.get(0), size);
        }
        return line != null || children.get(0).isArray()
                ? grid.text()
                : rows(children.stream().map(RawJson::text).toList(), size, row -> "[" + String.join(",", row) + "]");
    }

    private static String rows(List<String> cells, Size size, Function<List<String>, String> formatRow) {
        return IntStream.iterate(0, start -> start < cells.size(), start -> start + size.cols())
                .mapToObj(start -> formatRow.apply(cells.subList(start, Math.min(cells.size(), start + size.cols()))))
                .collect(joining(",", "[", "]"));
    }
}
