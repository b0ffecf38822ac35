// Describes and draws maps, with a number and a colour for each region.

import { formatCount, joinPresent, plural } from '../common/format.js';
/** @import { Cell, Kind } from '../types.js' */
import { gridOf } from './grids.js';
import { describeConnections, regionFacts } from './region-facts.js';

/** @type {Cell} */
const OPEN = { colour: '#dfe5e9', description: 'open' };

/** @type {Cell} */
const BLOCKED = { colour: '#2f4238', description: 'blocked' };

/** The hue advances by the golden angle, so regions with close numbers get very different colours.
 * @param {number} label
 * @param {number} picked the one region that is not dimmed, or 0
 * @returns {Cell}
 */
export function regionCell(label, picked = 0) {
  if (label === 0) {
    return BLOCKED;
  }
  const isDimmed = picked !== 0 && label !== picked;
  return {
    colour: `hsl(${(72 + label * 137.5) % 360} ${isDimmed ? '14% 36%' : '75% 72%'})`,
    textColour: isDimmed ? '#fff' : undefined,
    mark: String(label),
    description: `region ${label}${label === picked ? ', picked' : ''}`,
  };
}

/** @type {Kind} */
export const donut = {
  wrap: 'both',
  hasRegions: true,

  describe: (result) =>
    joinPresent([
      plural(result.answer, 'region'),
      result.largest && `largest ${formatCount(result.largest)}`,
      describeConnections(result),
    ]),

  facts: regionFacts,

  scenes(job, result) {
    const { rows, cols, at } = gridOf(job.grid);
    /** @type {(row: number, col: number) => Cell} */
    const cell = (row, col) => (result?.labels ? regionCell(result.labels[row]?.[col] ?? 0) : at(row, col) ? BLOCKED : OPEN);
    return [{ title: 'Map', rows, cols, wrap: job.wrap ?? donut.wrap, cell }];
  },

  legend: () => 'Each region has a colour of its own. Dashed edges are joined.',
  withDrawingFields: (job) => ({ ...job, labels: true, detail: true }),
};
