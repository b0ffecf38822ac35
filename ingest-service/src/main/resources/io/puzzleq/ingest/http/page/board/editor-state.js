// Holds the board of "Try a board". It is kept in session storage, so it survives a reload or a visit to another view.

import { Store } from '../common/store.js';
/** @import { Job, Result } from '../types.js' */
import { gridOf, HOLE } from '../kinds/grids.js';
import { cellsChangedByPress } from '../kinds/press-patterns.js';

export const MAX_SIDE = 16;

const INITIAL_MAP = ['001110100', '011010110', '110011011', '010001010', '111111110', '011001100', '001001100'];

/** The cells always have the largest size. Typing a size of 12 passes through 1, which must not lose cells.
 * @type {(valueAt: (row: number, col: number) => number) => number[][]}
 */
export const fillCells = (valueAt) =>
  Array.from({ length: MAX_SIDE }, (_, row) => Array.from({ length: MAX_SIDE }, (_, col) => valueAt(row, col)));

const INITIAL_BOARD = {
  kind: 'donut',
  wrap: 'both',
  rows: 7,
  cols: 9,
  cells: fillCells((row, col) => Number(INITIAL_MAP[row]?.[col] ?? 0)),
  states: 2,
  /** The name of a press pattern, or "own" for the pattern or toggles in the field below. */
  pattern: 'plus',
  /** The fields of a job that was loaded from a batch. They fit only that job's size. */
  own: /** @type {Pick<Job, 'goal' | 'toggles' | 'pattern'>} */ ({}),
  /** What a click does: light, hole or play. */
  tool: 'light',
  /** The number of presses since the last edit. */
  played: 0,
};

/** @typedef {typeof INITIAL_BOARD} Board */

/** @type {Store<{board: Board, result?: Result}>} */
export const editorStore = new Store({ board: { ...INITIAL_BOARD, ...JSON.parse(sessionStorage.getItem('board') ?? '{}') } });

/** @param {Partial<Board>} changes */
export function edit(changes) {
  editorStore.set({ board: { ...editorStore.state.board, played: 0, ...changes }, result: undefined });
  sessionStorage.setItem('board', JSON.stringify(editorStore.state.board));
}

/** Changes the size, kind or states, and drops the loaded job's own fields, which no longer fit.
 * @param {Partial<Board>} changes
 */
export function reshape(changes) {
  const { pattern } = editorStore.state.board;
  edit({ own: {}, pattern: pattern === 'own' ? 'plus' : pattern, ...changes });
}

/** @type {(board: Board) => number} */
export const statesOf = ({ kind, states }) => (kind === 'lights-out' ? states : 2);

/** @type {(board: Board) => Job} */
export function jobOf(board) {
  const { kind, wrap, rows, cols, cells, states, pattern, own } = board;
  const isLightsOut = kind === 'lights-out';
  const grid = cells
    .slice(0, rows)
    .map((line) => line.slice(0, cols).map((cell) => (cell === HOLE ? (isLightsOut ? null : 0) : cell % statesOf(board))));
  return isLightsOut
    ? { kind, wrap, grid, states, ...(pattern === 'own' ? own : { pattern, goal: own.goal }) }
    : { kind, wrap, grid };
}

/** @type {(row: number, col: number) => void} */
export function clickCell(row, col) {
  const { board } = editorStore.state;
  const { cells, cols, rows } = board;
  const tool = board.kind === 'lights-out' ? board.tool : 'light';
  const isHole = cells[row]?.[col] === HOLE;
  if (tool === 'play' && isHole) {
    return;
  }
  const affected = tool === 'play' ? cellsChangedByPress(jobOf(board), row, col) : new Set([row * cols + col]);
  /** @type {(cell: number) => number} */
  function changed(cell) {
    if (cell === HOLE) {
      return tool === 'play' ? HOLE : Number(board.kind !== 'lights-out');
    }
    return tool === 'hole' ? HOLE : (cell + 1) % statesOf(board);
  }
  const next = fillCells((r, c) => (r < rows && c < cols && affected.has(r * cols + c) ? changed : Number)(cells[r]?.[c] ?? 0));
  edit({ cells: next, played: tool === 'play' ? board.played + 1 : 0 });
}

/** @param {Board} board */
export function isWon(board) {
  const { grid, goal } = jobOf(board);
  const { rows, cols, at } = gridOf(grid);
  const goalGrid = gridOf(goal);
  return fillCells((row, col) =>
    Number(row < rows && col < cols && at(row, col) !== HOLE && at(row, col) !== goalGrid.at(row, col)),
  )
    .flat()
    .every((differs) => !differs);
}

/** @type {(job: Job) => boolean} */
export const fitsEditor = ({ kind, grid }) => kind === 'lights-out' && Math.max(gridOf(grid).rows, gridOf(grid).cols) <= MAX_SIDE;

/** @param {Job} job */
export function loadJob({ kind, grid, wrap = 'none', states = 2, pattern = 'plus', toggles, goal }) {
  const { rows, cols, at } = gridOf(grid);
  const hasNamedPattern = typeof pattern === 'string' && !toggles;
  const cells = fillCells((row, col) => (row < rows && col < cols ? at(row, col) : 0));
  edit({
    kind,
    wrap,
    rows,
    cols,
    cells,
    states,
    pattern: hasNamedPattern ? pattern : 'own',
    own: toggles ? { toggles, goal } : { pattern, goal },
    tool: 'play',
  });
}
