// Describes and draws donut maps, with a number and a colour for each region.

import { formatCount, joinPresent, plural } from '../common/format.js';
/** @import { Cell, Grid, Job, Kind } from '../types.js' */
import { gridOf } from './grids.js';

/** The hue advances by the golden angle, so regions with close numbers get very different colours.
 * @type {(label: number) => Cell}
 */
const regionCell = (label) => ({
  colour: `hsl(${(72 + label * 137.5) % 360} 75% 72%)`,
  mark: String(label),
  description: `region ${label}`,
});

/** @type {Cell} */
const OPEN = { colour: '#dfe5e9', description: 'open' };

/** @type {Cell} */
const BLOCKED = { colour: '#2f4238', description: 'blocked' };

/** @type {(grid: Grid, job: Job, labels?: number[][]) => (row: number, col: number) => Cell} */
export const mapCells = (grid, job, labels) => (row, col) => {
  const label = labels?.[row]?.[col];
  return label ? regionCell(label) : grid.at(row, col) === (job.open ?? 0) ? OPEN : BLOCKED;
};

/** @type {(verb: string, ...holdsOnAxis: (boolean | undefined)[]) => string} */
function describeAxes(verb, ...holdsOnAxis) {
  const axes = ['horizontally', 'vertically', 'in depth'].filter((_, axis) => holdsOnAxis[axis]).join(' and ');
  return axes && `${verb} ${axes}`;
}

/** @type {Kind} */
export const donut = {
  wrap: 'both',

  describe: (result) =>
    joinPresent([
      plural(result.answer, 'region'),
      result.largest && `largest ${formatCount(result.largest)}`,
      describeAxes('winding', result.windsHorizontally, result.windsVertically, result.windsInDepth),
      describeAxes('spanning', result.spansHorizontally, result.spansVertically, result.spansInDepth),
    ]),

  scenes(job, result) {
    const grid = gridOf(job.grid);
    const cell = mapCells(grid, job, /** @type {number[][] | undefined} */ (result?.labels));
    return [{ title: 'Map', rows: grid.rows, cols: grid.cols, wrap: job.wrap ?? donut.wrap, cell }];
  },

  legend: () => 'Each region has a colour of its own. Dashed edges are joined.',
  withDrawingFields: (job) => ({ ...job, labels: true, detail: true, regions: undefined }),
  isDrawable: ({ labels }) => labels !== undefined,
};
