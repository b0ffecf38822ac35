// Reads a grid in the forms that the service writes.

/** @import { Grid, GridJson } from '../types.js' */

export const HOLE = -1;

/** @type {(cell: string | number | null | undefined) => number} */
const cellValue = (cell) => (cell === '_' || cell === null ? HOLE : Number(cell ?? 0));

/** @type {(json: GridJson | undefined) => Grid} */
export function gridOf(json = []) {
  if (Array.isArray(json)) {
    return { rows: json.length, cols: json[0]?.length ?? 0, at: (row, col) => cellValue(json[row]?.[col]) };
  }
  const { rows, cols } = json;
  const bytes = atob(json.bits);
  return { rows, cols, at: (row, col) => (bytes.charCodeAt(row * Math.ceil(cols / 8) + (col >> 3)) >> (7 - (col & 7))) & 1 };
}
