// Reads a grid in the forms that the service writes.

/** @import { Grid, GridJson } from '../types.js' */

export const HOLE = -1;

/** @type {(cell: string | number | null | undefined) => number} */
const cellValue = (cell) => (cell === '_' || cell === null ? HOLE : Number(cell ?? 0));

/** @type {(rows: number, cols: number, bytes: string, firstRow: number) => Grid} */
function unpacked(rows, cols, bytes, firstRow) {
  const rowBytes = Math.ceil(cols / 8);
  return { rows, cols, at: (row, col) => (bytes.charCodeAt((firstRow + row) * rowBytes + (col >> 3)) >> (7 - (col & 7))) & 1 };
}

/** @type {(json: GridJson | undefined) => Grid} */
export function gridOf(json = []) {
  return Array.isArray(json)
    ? { rows: json.length, cols: json[0]?.length ?? 0, at: (row, col) => cellValue(json[row]?.[col]) }
    : unpacked(json.rows, json.cols, atob(json.bits), 0);
}

/** @type {(json: GridJson | GridJson[] | undefined) => {layers: number, layer: (index: number) => Grid}} */
export function layersOf(json = []) {
  if (Array.isArray(json)) {
    return { layers: json.length, layer: (index) => gridOf(/** @type {GridJson} */ (json[index])) };
  }
  const bytes = atob(json.bits);
  return { layers: json.layers ?? 1, layer: (index) => unpacked(json.rows, json.cols, bytes, index * json.rows) };
}
