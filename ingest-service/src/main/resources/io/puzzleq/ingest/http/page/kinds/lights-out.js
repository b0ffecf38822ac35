// Describes and draws Lights Out boards, with the presses that solve one or the witness that it has no solution.

import { formatCount, plural } from '../common/format.js';
/** @import { Cell, Grid, Kind, Scene } from '../types.js' */
import { gridOf, HOLE } from './grids.js';

const COLOURS = ['#37474f', '#ffd54f', '#a5d6a7', '#ce93d8', '#ffab91', '#b2ebf2', '#f8bbd0', '#bcaaa4', '#fafafa'];

/** @type {(state: number, states: number) => Cell} */
function lightCell(state, states) {
  if (state === HOLE) {
    return { colour: 'transparent', description: 'hole' };
  }
  const style = { colour: COLOURS[state] ?? '', textColour: state === 0 ? '#fff' : undefined };
  return states > 2
    ? { ...style, mark: String(state), description: `state ${state}` }
    : { ...style, description: state ? 'on' : 'off' };
}

/** @type {Kind} */
export const lightsOut = {
  wrap: 'none',

  describe({ answer, optimal, lowerBound, attemptWorks }) {
    const attempt = attemptWorks === undefined ? '' : attemptWorks ? '; the attempt works' : '; the attempt fails';
    if (answer === undefined) {
      return attempt.slice(2);
    }
    if (answer < 0) {
      return `unsolvable${attempt}`;
    }
    const proof = optimal
      ? ', the fewest possible'
      : lowerBound === undefined
        ? ''
        : `, not proven fewest; at least ${formatCount(lowerBound)}`;
    return `${plural(answer, 'press', 'presses')}${proof}${attempt}`;
  },

  facts: ({ nullity, attemptPresses, attemptError }) =>
    [
      attemptPresses !== undefined && `The attempt has ${plural(attemptPresses, 'press', 'presses')}.`,
      attemptError !== undefined && `The attempt can’t be made: ${attemptError}.`,
      nullity !== undefined &&
        `The nullity is ${nullity}, so a solvable board under these rules has ${nullity ? 'more than' : 'exactly'} one solution.`,
    ].filter((fact) => fact !== false),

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
        const unmarked = lightCell(board.at(row, col) === HOLE ? HOLE : at(row, col), states);
        const markCount = marked ? marks.at(row, col) : 0;
        const [markText, description] =
          states > 2 ? [`${unmarked.mark}${mark}${markCount}`, `${meaning} ${markCount}`] : [mark, meaning];
        return markCount ? { ...unmarked, mark: markText, description: `${unmarked.description}, ${description}` } : unmarked;
      },
    });
    return [scene('Board', board, true), ...(job.goal ? [scene('Goal', gridOf(job.goal), false)] : [])];
  },

  legend({ answer, presses, witness }, { states = 2 }) {
    if (!presses && !witness) {
      return '';
    }
    if (states > 2) {
      return answer < 0
        ? `Weigh each state by the number after its ×. No press changes the sum modulo ${states}, and it must change.`
        : 'A cell shows its state, and after ● how often to press it.';
    }
    return answer < 0
      ? 'Every press toggles an even number of the × cells, and an odd number of them must change.'
      : 'Press the cells with a ●, in any order.';
  },
  withDrawingFields: (job) => ({ ...job, timeLimitMs: 2000 }),
};
