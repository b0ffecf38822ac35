// The donut planet: a number and a colour for each region.

/** @import { Cell, Kind } from './types.js' */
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

/** @type {Kind} */
export const donut = {
  wrap: 'both',

  words({ answer, largest, windsHorizontally, windsVertically }) {
    const winds = [windsHorizontally && 'horizontally', windsVertically && 'vertically'].filter(Boolean).join(' and ');
    return listed([plural(answer, 'region'), largest && `largest ${count(largest)}`, winds && `winding ${winds}`]);
  },

  scenes(job, result) {
    const { rows, cols, at } = gridOf(job.grid);
    /** @type {(row: number, col: number) => Cell} */
    function cell(row, col) {
      const label = result?.labels?.[row]?.[col];
      return label ? region(label) : at(row, col) === (job.open ?? 0) ? OPEN : BLOCKED;
    }
    return [{ title: 'Map', rows, cols, wrap: job.wrap ?? donut.wrap, cell }];
  },

  legend: () => 'Each region has a colour of its own. Dashed edges are joined.',
  forDrawing: (job) => ({ ...job, labels: true, detail: true }),
  isDrawable: ({ labels }) => labels !== undefined,
};
