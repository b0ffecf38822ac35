// The board that is being tried. The controls only show this state, and it outlasts a reload or a visit elsewhere.

/** @import { Job, Result } from './types.js' */
import { Store } from './store.js';

export const MOST_SIDE = 16;

const FIRST_MAP = ['001110100', '011010110', '110011011', '010001010', '111111110', '011001100', '001001100'];

/** Always the largest size, so that typing 12 by way of 1 loses no cell.
 * @type {(valueAt: (row: number, col: number) => number) => number[][]}
 */
export const cellsOf = (valueAt) =>
  Array.from({ length: MOST_SIDE }, (_, row) => Array.from({ length: MOST_SIDE }, (_, col) => valueAt(row, col)));

const FIRST = { kind: 'donut', wrap: 'both', rows: 7, cols: 9, cells: cellsOf((row, col) => Number(FIRST_MAP[row]?.[col] ?? 0)) };

/** @typedef {typeof FIRST} Board */

/** @type {Store<{board: Board, result?: Result}>} */
export const trial = new Store({ board: { ...FIRST, ...JSON.parse(sessionStorage.getItem('board') ?? '{}') } });

/** @param {Partial<Board>} changes */
export function edit(changes) {
  trial.set({ board: { ...trial.state.board, ...changes }, result: undefined });
  sessionStorage.setItem('board', JSON.stringify(trial.state.board));
}

/** @type {(row: number, col: number) => void} */
export function toggle(row, col) {
  const { cells } = trial.state.board;
  edit({ cells: cellsOf((r, c) => (cells[r]?.[c] ?? 0) ^ Number(r === row && c === col)) });
}

/** @type {(board: Board) => Job} */
export const jobOf = ({ kind, wrap, rows, cols, cells }) => ({
  kind,
  wrap,
  grid: cells.slice(0, rows).map((line) => line.slice(0, cols)),
});
