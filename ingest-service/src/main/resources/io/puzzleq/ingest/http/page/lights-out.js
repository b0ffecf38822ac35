// Lights Out: the presses, or the witness that none work.

/** @import { Cell, Grid, Kind, Scene } from './types.js' */
import { gridOf } from './grids.js';
import { count, plural } from './words.js';

/** @type {(lit: number) => Cell} */
const light = (lit) => (lit ? { colour: '#ffd54f', words: 'on' } : { colour: '#37474f', ink: '#fff', words: 'off' });

/** @type {Kind} */
export const lightsOut = {
  wrap: 'none',

  words({ answer, optimal, lowerBound }) {
    if (answer < 0) {
      return 'No solution';
    }
    const proof = optimal
      ? ', the fewest possible'
      : lowerBound === undefined
        ? ''
        : `, not proven fewest; at least ${count(lowerBound)}`;
    return `${plural(answer, 'press', 'presses')}${proof}`;
  },

  scenes(job, result) {
    const marks = gridOf(result?.presses ?? result?.witness);
    const [mark, meaning] = result?.presses ? ['●', 'press'] : ['×', 'witness'];
    /** @type {(title: string, grid: Grid, marked: boolean) => Scene} */
    const scene = (title, { rows, cols, at }, marked) => ({
      title,
      rows,
      cols,
      wrap: job.wrap ?? lightsOut.wrap,
      cell(row, col) {
        const plain = light(at(row, col));
        return marked && marks.at(row, col) ? { ...plain, mark, words: `${plain.words}, ${meaning}` } : plain;
      },
    });
    return [scene('Board', gridOf(job.grid), true), ...(job.goal ? [scene('Goal', gridOf(job.goal), false)] : [])];
  },

  legend: ({ answer }) =>
    answer < 0
      ? 'Every press toggles an even number of the × cells, and an odd number of them must change.'
      : 'Press the cells with a ●, in any order.',
  forDrawing: (job) => ({ ...job, timeLimitMs: 2000 }),
  isDrawable: () => true,
};
