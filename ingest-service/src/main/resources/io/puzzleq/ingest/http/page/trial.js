// The board that is being tried. The controls only show this state, and it outlasts a reload or a visit elsewhere.

/** @import { Job, Result } from './types.js' */
import { gridOf, HOLE } from './grids.js';
import { Store } from './store.js';
import { reach } from './wiring.js';

export const MOST_SIDE = 16;

const FIRST_MAP = ['001110100', '011010110', '110011011', '010001010', '111111110', '011001100', '001001100'];

/** Always the largest size, so that typing 12 by way of 1 loses no cell.
 * @type {(valueAt: (row: number, col: number) => number) => number[][]}
 */
export const cellsOf = (valueAt) =>
  Array.from({ length: MOST_SIDE }, (_, row) => Array.from({ length: MOST_SIDE }, (_, col) => valueAt(row, col)));

const FIRST = {
  kind: 'donut',
  wrap: 'both',
  rows: 7,
  cols: 9,
  cells: cellsOf((row, col) => Number(FIRST_MAP[row]?.[col] ?? 0)),
  states: 2,
  /** With "own", the wiring is that of the job that it came from. */
  pattern: 'plus',
  /** What came with a job of a batch, and fits only its size. */
  own: /** @type {Pick<Job, 'goal' | 'toggles' | 'pattern'>} */ ({}),
  /** What a click does: light, hole or play. */
  tool: 'light',
  played: 0,
};

/** @typedef {typeof FIRST} Board */

/** @type {Store<{board: Board, result?: Result}>} */
export const trial = new Store({ board: { ...FIRST, ...JSON.parse(sessionStorage.getItem('board') ?? '{}') } });

/** @param {Partial<Board>} changes */
export function edit(changes) {
  trial.set({ board: { ...trial.state.board, played: 0, ...changes }, result: undefined });
  sessionStorage.setItem('board', JSON.stringify(trial.state.board));
}

/** For a change of size, kind or states. @param {Partial<Board>} changes */
export function reshape(changes) {
  const { pattern } = trial.state.board;
  edit({ own: {}, pattern: pattern === 'own' ? 'plus' : pattern, ...changes });
}

/** @type {(board: Board) => number} */
export const statesOf = ({ kind, states }) => (kind === 'lights-out' ? states : 2);

/** @type {(board: Board) => Job} */
export function jobOf(board) {
  const { kind, wrap, rows, cols, cells, states, pattern, own } = board;
  const ruled = kind === 'lights-out';
  const grid = cells
    .slice(0, rows)
    .map((line) => line.slice(0, cols).map((cell) => (cell === HOLE ? (ruled ? null : 0) : cell % statesOf(board))));
  return ruled ? { kind, wrap, grid, states, ...(pattern === 'own' ? own : { pattern, goal: own.goal }) } : { kind, wrap, grid };
}

/** @type {(row: number, col: number) => void} */
export function click(row, col) {
  const { board } = trial.state;
  const { cells, cols, rows } = board;
  const tool = board.kind === 'lights-out' ? board.tool : 'light';
  const isHole = cells[row]?.[col] === HOLE;
  if (tool === 'play' && isHole) {
    return;
  }
  const reached = tool === 'play' ? reach(jobOf(board), row, col) : new Set([row * cols + col]);
  /** @type {(cell: number) => number} */
  function changed(cell) {
    if (cell === HOLE) {
      return tool === 'play' ? HOLE : Number(board.kind !== 'lights-out');
    }
    return tool === 'hole' ? HOLE : (cell + 1) % statesOf(board);
  }
  const next = cellsOf((r, c) => (r < rows && c < cols && reached.has(r * cols + c) ? changed : Number)(cells[r]?.[c] ?? 0));
  edit({ cells: next, played: tool === 'play' ? board.played + 1 : 0 });
}

/** @param {Board} board */
export function isWon(board) {
  const { grid, goal } = jobOf(board);
  const { rows, cols, at } = gridOf(grid);
  const wanted = gridOf(goal);
  return cellsOf((row, col) => Number(row < rows && col < cols && at(row, col) !== HOLE && at(row, col) !== wanted.at(row, col)))
    .flat()
    .every((off) => !off);
}

/** @type {(job: Job) => boolean} */
export const canTake = ({ kind, grid }) => kind === 'lights-out' && Math.max(gridOf(grid).rows, gridOf(grid).cols) <= MOST_SIDE;

/** @param {Job} job */
export function take({ kind, grid, wrap = 'none', states = 2, pattern = 'plus', toggles, goal }) {
  const { rows, cols, at } = gridOf(grid);
  const named = typeof pattern === 'string' && !toggles;
  const cells = cellsOf((row, col) => (row < rows && col < cols ? at(row, col) : 0));
  edit({
    kind,
    wrap,
    rows,
    cols,
    cells,
    states,
    pattern: named ? pattern : 'own',
    own: toggles ? { toggles, goal } : { pattern, goal },
    tool: 'play',
  });
}
