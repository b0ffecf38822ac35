package io.puzzleq.jobs.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.Volume;
import java.io.IOException;

/** Writes a job's grids as JSON. These bytes must never change, because a batch's hash covers them. */
final class GridEncoder {
    private GridEncoder() {}

    static void write(JsonGenerator json, Cells cells, boolean packed) throws IOException {
        Grid grid = cells.bits();
        if (grid == null && !cells.hasLayers()) {
            json.writeRawValue(cells.toJson());
        } else if (packed) {
            writePacked(json, cells);
        } else if (grid != null) {
            writeRows(json, grid);
        } else {
            json.writeStartArray();
            for (int layer = 0; layer < cells.layers().layers(); layer++) {
                writeRows(json, cells.layers().layer(layer));
            }
            json.writeEndArray();
        }
    }

    private static void writePacked(JsonGenerator json, Cells cells) throws IOException {
        Volume volume = cells.layers();
        json.writeStartObject();
        if (cells.hasLayers()) {
            json.writeNumberField("layers", volume.layers());
        }
        json.writeNumberField("rows", volume.rows());
        json.writeNumberField("cols", volume.cols());
        json.writeBinaryField("bits", volume.toPacked());
        json.writeEndObject();
    }

    private static void writeRows(JsonGenerator json, Grid grid) throws IOException {
        byte[] digits = new byte[grid.cols()];
        json.writeStartArray();
        for (int row = 0; row < grid.rows(); row++) {
            grid.copyRow(row, digits, 0);
            json.writeRawUTF8String(digits, 0, digits.length);
        }
        json.writeEndArray();
    }
}
