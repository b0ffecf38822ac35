// The donut planet: a number and a colour for each region.

/** @import { Cell, Grid, Job, Kind } from './types.js' */
import { gridOf } from './grids.js';
import { count, listed, plural } from './words.js';

/** Steps of the golden angle keep the hues of near numbers far apart.
 * @type {(label: number) => Cell}
 */
export const region = (label) => ({
  colour: `hsl(${(72 + label * 137.5) % 360} 75% 72%)`,
  mark: String(label),
  words: `region ${label}`,
});

/** @type {Cell} */
export const OPEN = { colour: '#dfe5e9', words: 'open' };

/** @type {Cell} */
export const BLOCKED = { colour: '#2f4238', words: 'blocked' };

/** @type {(grid: Grid, job: Job, labels?: number[][]) => (row: number, col: number) => Cell} */
export const cellOf = (grid, job, labels) => (row, col) => {
  const label = labels?.[row]?.[col];
  return label ? region(label) : grid.at(row, col) === (job.open ?? 0) ? OPEN : BLOCKED;
};

/** @type {(verb: string, ...along: (boolean | undefined)[]) => string} */
function ways(verb, ...along) {
  const named = ['horizontally', 'vertically', 'in depth'].filter((_, axis) => along[axis]).join(' and ');
  return named && `${verb} ${named}`;
}

/** @type {Kind} */
export const donut = {
  wrap: 'both',

  words: (result) =>
    listed([
      plural(result.answer, 'region'),
      result.largest && `largest ${count(result.largest)}`,
      ways('winding', result.windsHorizontally, result.windsVertically, result.windsInDepth),
      ways('spanning', result.spansHorizontally, result.spansVertically, result.spansInDepth),
    ]),

  scenes(job, result) {
    const grid = gridOf(job.grid);
    const cell = cellOf(grid, job, /** @type {number[][] | undefined} */ (result?.labels));
    return [{ title: 'Map', rows: grid.rows, cols: grid.cols, wrap: job.wrap ?? donut.wrap, cell }];
  },

  legend: () => 'Each region has a colour of its own. Dashed edges are joined.',
  forDrawing: (job) => ({ ...job, labels: true, detail: true, regions: undefined }),
  isDrawable: ({ labels }) => labels !== undefined,
};
