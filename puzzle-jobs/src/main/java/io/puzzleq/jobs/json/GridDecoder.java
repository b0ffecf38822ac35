package io.puzzleq.jobs.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.cells.VolumeBuilder;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.symbols.GridBuilder;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.Volume;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a grid or a volume in each of its JSON forms. */
final class GridDecoder {

    /** A grid whose symbols can't be turned into cells until the job's kind is known. */
    interface UnresolvedGrid {
        Cells resolve(Kind kind);
    }

    private final ReadOptions options;
    private final SourceLocation location;
    private final RowDecoder rows;
    private final @Nullable ByteBuffer text;

    /** @param text the parser's whole input, or null unless that is bytes in memory */
    GridDecoder(ReadOptions options, SourceLocation location, @Nullable ByteBuffer text) {
        this.options = options;
        this.location = location;
        this.text = text;
        rows = new RowDecoder(options, location);
    }

    /** @param kind null if the job's kind has not been read yet */
    UnresolvedGrid readBoard(JsonParser parser, @Nullable Kind kind) throws IOException {
        return read(parser, true, kind != null && kind.hasLayers());
    }

    /** @param isBoard false for a grid with a size of its own, which is never reshaped */
    UnresolvedGrid read(JsonParser parser, boolean isBoard) throws IOException {
        return read(parser, isBoard, false);
    }

    /** The first tokens must tell layers from rows, because the kind may come after the grid. */
    private UnresolvedGrid read(JsonParser parser, boolean isBoard, boolean expectsLayers) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Cells cells = PackedGridDecoder.read(parser, text);
            return kind -> checkLayers(cells, kind);
        }
        options.notes().recordApplicable(ReadOptions.SYMBOLS);
        GridBuilder builder = new GridBuilder();
        boolean mayBeLayers = false;
        if (parser.currentToken() == JsonToken.VALUE_STRING) {
            rows.readLines(parser.getText(), builder);
        } else if (parser.currentToken() != JsonToken.START_ARRAY) {
            throw RowDecoder.notAGrid(parser);
        } else if (RowDecoder.isFlat(parser.nextToken()) && options.find(ReadOptions.SIZE) != null) {
            rows.readCells(parser, builder);
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            parser.nextToken();
            mayBeLayers = parser.currentToken() == JsonToken.VALUE_STRING;
            if (Kinds.LAYERED != null && (mayBeLayers && expectsLayers || rows.isRow(parser))) {
                return readLayers(parser, true);
            }
            rows.readCells(parser, builder);
            parser.nextToken();
            rows.readRows(parser, builder);
        } else if (Kinds.LAYERED != null
                && (expectsLayers && !RowDecoder.isFlat(parser.currentToken()) || rows.isWholeGrid(parser))) {
            return readLayers(parser, false);
        } else {
            rows.readRows(parser, builder);
            return kind -> kind.hasLayers() ? rowsAsLayers(builder, kind, false) : resolve(builder, kind, isBoard);
        }
        boolean oneColumn = mayBeLayers;
        return kind ->
                kind.hasLayers() && oneColumn ? rowsAsLayers(builder, kind, true) : resolve(builder, kind, isBoard);
    }

    private Cells resolve(GridBuilder builder, Kind kind, boolean isBoard) {
        return checkLayers(
                isBoard
                        ? options.reshapeIfFlat(
                                options.buildCells(builder, kind, this::describeLocation), kind, this::describeLocation)
                        : builder.build(kind, ReadOptions.SYMBOLS_HINT),
                kind);
    }

    private String describeLocation() {
        return location.ofLine(0);
    }

    private static Cells checkLayers(Cells cells, Kind kind) {
        if (cells.hasLayers() != kind.hasLayers()) {
            throw badGrid(
                    kind.hasLayers()
                            ? "a " + kind
                                    + " grid is an array of layers, or packed with layers, rows and cols, and this one has no layers"
                            : "a " + kind + " grid has no layers, and this one is " + cells.size()
                                    + "; the kind for that is " + Kinds.LAYERED);
        }
        return cells;
    }

    /**
     * Layers of one row or one column look like the rows of a grid, so they were read as rows and are converted here.
     */
    private static Cells rowsAsLayers(GridBuilder builder, Kind kind, boolean oneColumnEach) {
        Cells flat = builder.build(kind, ReadOptions.SYMBOLS_HINT);
        Size size = Size.of(flat.rows(), oneColumnEach ? flat.cols() : 1, oneColumnEach ? 1 : flat.cols());
        return Cells.of(Volume.from(
                size.layers(), size.rows(), size.cols(), (layer, row, col) -> flat.get(layer, row + col) == 1));
    }

    /**
     * Reads to the end of the layers. The parser is at the start of the first layer, or with {@code atRow} at its first
     * row.
     */
    private UnresolvedGrid readLayers(JsonParser parser, boolean atRow) throws IOException {
        VolumeBuilder volume = new VolumeBuilder();
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
            Grid layer;
            try {
                layer = readLayer(parser, atRow && volume.layers() == 0);
            } catch (InvalidJobException e) {
                throw e.in("layer " + (volume.layers() + 1));
            }
            volume.add(layer);
        }
        Cells cells = volume.build();
        return kind -> checkLayers(cells, kind);
    }

    private Grid readLayer(JsonParser parser, boolean atRow) throws IOException {
        GridBuilder builder = new GridBuilder();
        if (atRow) {
            rows.readRows(parser, builder);
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            parser.nextToken();
            rows.readRows(parser, builder);
        } else if (parser.currentToken() == JsonToken.VALUE_STRING) {
            rows.readLines(parser.getText(), builder);
        } else if (parser.currentToken() == JsonToken.START_OBJECT) {
            Grid packed = PackedGridDecoder.read(parser, text).bits();
            if (packed == null) {
                throw badGrid("a layer has no layers of its own");
            }
            return packed;
        } else {
            throw RowDecoder.notAGrid(parser);
        }
        return requireNonNull(builder.build(requireNonNull(Kinds.LAYERED), ReadOptions.SYMBOLS_HINT)
                .bits());
    }

    static InvalidJobException badGrid(String message) {
        return new InvalidJobException(ErrorCode.BAD_GRID, message);
    }
}
