// Describes and draws volumes, with each layer as a map.

/** @import { Kind } from '../types.js' */
import { donut, mapCells } from './donut.js';
import { layersOf } from './grids.js';

const MAX_LAYERS = 36;

/** Turns a volume's wrap into the wrap of one layer.
 * @type {(wrap: string | string[]) => string}
 */
function layerWrap(wrap) {
  const joined = ['horizontal', 'vertical'].filter((axis) => wrap === 'all' || wrap.includes(axis));
  return joined.length === 2 ? 'both' : (joined[0] ?? 'none');
}

/** @type {Kind} */
export const volume = {
  ...donut,
  wrap: 'all',

  scenes(job, result) {
    const { layers, layer } = layersOf(job.grid);
    const labels = /** @type {number[][][] | undefined} */ (result?.labels);
    const wrap = layerWrap(job.wrap ?? volume.wrap);
    const step = Math.ceil(layers / MAX_LAYERS);
    return Array.from({ length: Math.ceil(layers / step) }, (_, shown) => {
      const grid = layer(shown * step);
      const title = `Layer ${shown * step + 1} of ${layers}`;
      return { title, rows: grid.rows, cols: grid.cols, wrap, cell: mapCells(grid, job, labels?.[shown * step]) };
    });
  },

  legend(_, { wrap = 'all' }) {
    const depthNote = wrap === 'all' || wrap.includes('depth') ? ', and so are the last layer and the first' : '';
    return `Each region has one colour in all layers. Dashed edges are joined${depthNote}.`;
  },
};
