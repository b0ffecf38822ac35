// Works out which cells a press changes, so that Lights Out can be played in the page.

/** @import { Job } from '../types.js' */
import { gridOf } from './grids.js';

/** Each pattern says whether a press changes the cell that is so many rows and columns away.
 * @type {Record<string, (down: number, across: number) => boolean>}
 */
export const PATTERNS = {
  plus: (down, across) => down + across <= 1,
  x: (down, across) => down === across && down <= 1,
  square: (down, across) => down <= 1 && across <= 1,
  knight: (down, across) => down * across === 2 || down + across === 0,
  lines: (down, across) => down === 0 || across === 0,
};

/** Returns the set of cells, each as its index in reading order.
 * @param {Job} job
 * @param {number} row
 * @param {number} col
 */
export function cellsChangedByPress({ grid, toggles, pattern = 'plus', wrap = 'none' }, row, col) {
  const { rows, cols } = gridOf(grid);
  if (toggles) {
    const { at } = gridOf(toggles);
    return new Set([...Array(rows * cols).keys()].filter((cell) => at(row * cols + col, cell)));
  }
  const namedPattern = typeof pattern === 'string' ? PATTERNS[pattern] : undefined;
  const radius = Math.max(2, rows, cols);
  const shape =
    typeof pattern === 'string'
      ? {
          rows: 2 * radius + 1,
          cols: 2 * radius + 1,
          at: (/** @type {number} */ r, /** @type {number} */ c) =>
            Number(namedPattern?.(Math.abs(r - radius), Math.abs(c - radius))),
        }
      : gridOf(pattern);
  /** @type {(coordinate: number, side: number, wraps: boolean) => number} */
  const wrapCoordinate = (coordinate, side, wraps) =>
    wraps ? ((coordinate % side) + side) % side : coordinate >= 0 && coordinate < side ? coordinate : Number.NaN;
  const changed = new Set();
  for (let r = 0; r < shape.rows; r++) {
    for (let c = 0; c < shape.cols; c++) {
      const down = wrapCoordinate(row + r - (shape.rows >> 1), rows, wrap === 'both' || wrap === 'vertical');
      const across = wrapCoordinate(col + c - (shape.cols >> 1), cols, wrap === 'both' || wrap === 'horizontal');
      if (shape.at(r, c) && !Number.isNaN(down + across)) {
        changed.add(down * cols + across);
      }
    }
  }
  return changed;
}
