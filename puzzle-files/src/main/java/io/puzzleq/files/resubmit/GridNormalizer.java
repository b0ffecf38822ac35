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

/** Spells a broken grid so that it needs neither {@code symbols} nor {@code size}. */
final class GridNormalizer {
    private GridNormalizer() {}

    static String of(RawJson grid, ReadOptions options) {
        Size size = options.find(ReadOptions.SIZE);
        String digits = options.symbols().areNamed() ? inDigits(grid, options.symbols()) : grid.text();
        return size == null || size.rows() == 1 || size.hasLayers() ? digits : folded(new RawJson("", digits), size);
    }

    private static String inDigits(RawJson value, CellSymbols symbols) {
        List<RawJson> parts = value.isArray() ? value.parts() : null;
        if (parts != null) {
            return parts.stream().map(part -> inDigits(part, symbols)).collect(joining(",", "[", "]"));
        }
        String string = value.string();
        if (string != null) {
            return RawJson.quoted(RawJson.view(symbols.inDigits(string)));
        }
        return value.text().length() == 1 ? symbols.inDigits(value.text()) : value.text();
    }

    private static String folded(RawJson grid, Size size) {
        List<RawJson> parts = grid.isArray() ? grid.parts() : List.of(grid);
        if (parts == null || parts.isEmpty()) {
            return grid.text();
        }
        String line = parts.get(0).string();
        if (parts.size() == 1 && line != null && line.chars().noneMatch(c -> c == '\n' || c == '|')) {
            String cells = TextRow.trim(line);
            boolean parted = cells.chars().anyMatch(c -> TextRow.isSeparator((char) c));
            return rows(
                    parted
                            ? List.of(cells.split("\\h*[,;]\\h*|\\h+"))
                            : cells.codePoints().mapToObj(Character::toString).toList(),
                    size,
                    row -> RawJson.quoted(RawJson.view(String.join(parted ? "," : "", row))));
        }
        if (parts.size() == 1 && parts.get(0).isArray()) {
            return folded(parts.get(0), size);
        }
        return line != null || parts.get(0).isArray()
                ? grid.text()
                : rows(parts.stream().map(RawJson::text).toList(), size, row -> "[" + String.join(",", row) + "]");
    }

    private static String rows(List<String> cells, Size size, Function<List<String>, String> spelling) {
        return IntStream.iterate(0, start -> start < cells.size(), start -> start + size.cols())
                .mapToObj(start -> spelling.apply(cells.subList(start, Math.min(cells.size(), start + size.cols()))))
                .collect(joining(",", "[", "]"));
    }
}
