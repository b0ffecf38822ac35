// Lists the kinds that the page can draw. For any other kind, the page shows the answer as a number.

import { formatCount, joinPresent, plural } from '../common/format.js';
import { rewordForPage } from '../common/messages.js';
/** @import { Kind, Result } from '../types.js' */
import { donut } from './donut.js';
import { lightsOut } from './lights-out.js';

/** @type {Map<string, Kind>} */
export const KINDS = new Map([
  ['donut', donut],
  ['lights-out', lightsOut],
  ['volume', donut],
]);

/** @param {{answer?: number, lowerBound?: number}} best */
export const describeBest = ({ answer, lowerBound }) =>
  joinPresent([
    answer !== undefined && `the best found has ${plural(answer, 'press', 'presses')}`,
    lowerBound !== undefined && `at least ${formatCount(lowerBound)} are needed`,
  ]);

/** @param {Result} result */
export function describeResult(result) {
  if (result.status !== 'ok') {
    const { status, error, best, kind } = result;
    const detail = error ? rewordForPage(error.message, kind) : best && describeBest(best);
    return detail ? `${status}: ${detail}` : status;
  }
  const description = result.random
    ? `a sample of ${plural(result.answer, 'board')}`
    : (KINDS.get(result.kind ?? '')?.describe(result) ?? formatCount(result.answer));
  return result.part ? `${description} (part ${result.part[0]} of ${formatCount(result.part[1])})` : description;
}
