// Lights Out: the presses, or the witness that none work.

/** @import { Cell, Grid, Kind, Scene } from './types.js' */
import { gridOf, HOLE } from './grids.js';
import { count, plural } from './words.js';

const COLOURS = ['#37474f', '#ffd54f', '#a5d6a7', '#ce93d8', '#ffab91', '#b2ebf2', '#f8bbd0', '#bcaaa4', '#fafafa'];

/** @type {(state: number, states: number) => Cell} */
function light(state, states) {
  if (state === HOLE) {
    return { colour: 'transparent', words: 'hole' };
  }
  const looks = { colour: COLOURS[state] ?? '', ink: state === 0 ? '#fff' : undefined };
  return states > 2 ? { ...looks, mark: String(state), words: `state ${state}` } : { ...looks, words: state ? 'on' : 'off' };
}

/** @type {Kind} */
export const lightsOut = {
  wrap: 'none',

  words({ answer, optimal, lowerBound, attemptWorks }) {
    const attempt = attemptWorks === undefined ? '' : attemptWorks ? '; the attempt works' : '; the attempt fails';
    if (answer < 0) {
      return `No solution${attempt}`;
    }
    const proof = optimal
      ? ', the fewest possible'
      : lowerBound === undefined
        ? ''
        : `, not proven fewest; at least ${count(lowerBound)}`;
    return `${plural(answer, 'press', 'presses')}${proof}${attempt}`;
  },

  scenes(job, result) {
    const board = gridOf(job.grid);
    const marks = gridOf(result?.presses ?? result?.witness);
    const [mark, meaning] = result?.presses ? ['●', 'press'] : ['×', 'witness'];
    /** @type {(title: string, grid: Grid, marked: boolean) => Scene} */
    const scene = (title, { rows, cols, at }, marked) => ({
      title,
      rows,
      cols,
      wrap: job.wrap ?? lightsOut.wrap,
      cell(row, col) {
        const { states = 2 } = job;
        const plain = light(board.at(row, col) === HOLE ? HOLE : at(row, col), states);
        const times = marked ? marks.at(row, col) : 0;
        const [sign, words] = states > 2 ? [`${plain.mark}${mark}${times}`, `${meaning} ${times}`] : [mark, meaning];
        return times ? { ...plain, mark: sign, words: `${plain.words}, ${words}` } : plain;
      },
    });
    return [scene('Board', board, true), ...(job.goal ? [scene('Goal', gridOf(job.goal), false)] : [])];
  },

  legend({ answer }, { states = 2 }) {
    if (states > 2) {
      return answer < 0
        ? `Weigh each state by the number after its ×. No press changes the sum modulo ${states}, and it must change.`
        : 'A cell shows its state, and after ● how often to press it.';
    }
    return answer < 0
      ? 'Every press toggles an even number of the × cells, and an odd number of them must change.'
      : 'Press the cells with a ●, in any order.';
  },
  forDrawing: (job) => ({ ...job, timeLimitMs: 2000 }),
  isDrawable: () => true,
};
