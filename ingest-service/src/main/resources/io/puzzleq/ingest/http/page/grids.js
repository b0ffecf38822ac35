// Reads a grid in the forms that the service writes.

/** @import { Grid, GridJson } from './types.js' */

/** @type {(json: GridJson | undefined) => Grid} */
export function gridOf(json = []) {
  if (Array.isArray(json)) {
    return { rows: json.length, cols: json[0]?.length ?? 0, at: (row, col) => Number(json[row]?.[col] ?? 0) };
  }
  const { rows, cols } = json;
  const bytes = atob(json.bits);
  const rowBytes = Math.ceil(cols / 8);
  return { rows, cols, at: (row, col) => (bytes.charCodeAt(row * rowBytes + (col >> 3)) >> (7 - (col & 7))) & 1 };
}
